#include "clblast/device_list/device_list.h"

#include <charconv>
#include <cstdlib>

namespace clblast::internal {
namespace {

// `list` is clGetPlatformIDs, or like it.
template <typename Id, typename List>
std::vector<Id> All(const List& list) {
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS || count == 0) return {};
  std::vector<Id> ids(count);
  if (list(count, ids.data(), nullptr) != CL_SUCCESS) return {};
  return ids;
}

// Null, with the reason, if there is no such one.
template <typename Id>
Id Choose(const std::vector<Id>& ids, const GivenIndex& given,
          const std::string& kind, std::string& why_none) {
  std::size_t index = 0;
  const char* end = given.text.data() + given.text.size();
  const auto [stop, error] = std::from_chars(given.text.data(), end, index);
  if (error == std::errc() && stop == end && index < ids.size()) {
    return ids[index];
  }
  why_none =
      ids.empty()
          ? "there is no OpenCL " + kind + ": is a driver installed?"
          : given.origin + " is '" + given.text + "', but must be from 0 to " +
                std::to_string(ids.size() - 1) + ": see 'clblast devices'";
  return nullptr;
}

}  // namespace

std::vector<cl_platform_id> ListPlatforms() {
  return All<cl_platform_id>(clGetPlatformIDs);
}

std::vector<cl_device_id> ListDevices(cl_platform_id platform) {
  return All<cl_device_id>(
      [&](cl_uint size, cl_device_id* ids, cl_uint* count) {
        return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, size, ids, count);
      });
}

GivenIndex GivenIndex::InVariable(const char* name) {
  const char* text = std::getenv(name);
  return {name, text == nullptr || *text == '\0' ? "0" : text};
}

IndexedDevice DeviceAt(const GivenIndex& platform, const GivenIndex& device) {
  IndexedDevice found;
  if (cl_platform_id id =
          Choose(ListPlatforms(), platform, "platform", found.why_none)) {
    found.id = Choose(ListDevices(id), device, "device", found.why_none);
  }
  return found;
}

}  // namespace clblast::internal
