#include "clblast/runtime/buffer_addresses.h"

#include <mutex>
#include <unordered_map>
#include <utility>

#include "absl/hash/hash.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

using Key = std::pair<cl_mem, cl_device_id>;

struct Registry {
  std::mutex mutex;
  std::unordered_map<Key, std::atomic<char*>, absl::Hash<Key>> bases;
};

Registry& GetRegistry() {
  static auto* const registry = new Registry;
  return *registry;
}

// Or the next buffer with this handle would inherit its address.
void CL_CALLBACK Forget(cl_mem buffer, void* device) {
  Registry& registry = GetRegistry();
  const std::lock_guard lock(registry.mutex);
  registry.bases.erase({buffer, static_cast<cl_device_id>(device)});
}

absl::StatusOr<BufferAddress> FindOrAdd(Registry& registry, cl_mem buffer,
                                        cl_device_id device) {
  const auto found = registry.bases.find({buffer, device});
  if (found != registry.bases.end()) return BufferAddress{&found->second, 0};

  cl_mem parent = nullptr;
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clGetMemObjectInfo(buffer, CL_MEM_ASSOCIATED_MEMOBJECT,
                                      sizeof(cl_mem), &parent, nullptr),
                   "clGetMemObjectInfo"));
  if (parent != nullptr) {
    CLBLAST_ASSIGN_OR_RETURN(address, FindOrAdd(registry, parent, device));
    CLBLAST_RETURN_IF_ERROR(OpenClStatus(
        clGetMemObjectInfo(buffer, CL_MEM_OFFSET, sizeof address.origin,
                           &address.origin, nullptr),
        "clGetMemObjectInfo"));
    return address;
  }
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clSetMemObjectDestructorCallback(buffer, Forget, device),
                   "clSetMemObjectDestructorCallback"));
  return BufferAddress{
      &registry.bases.try_emplace({buffer, device}, nullptr).first->second, 0};
}

}  // namespace

absl::StatusOr<BufferAddress> AddressOf(cl_mem buffer, cl_device_id device) {
  Registry& registry = GetRegistry();
  const std::lock_guard lock(registry.mutex);
  return FindOrAdd(registry, buffer, device);
}

}  // namespace clblast::internal
