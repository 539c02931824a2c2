#include "clblast/netlib/chosen_device.h"

#include <pthread.h>

#include <atomic>
#include <vector>

#include "clblast/netlib/loaded_libraries.h"
#include "clblast/netlib/messages.h"
#include "clblast/netlib/quiet_floats.h"
#include "clblast/netlib/settings.h"

namespace clblast::netlib {
namespace {

std::atomic<bool> has_started = false;
// In a forked child: how things stood in its parent.
bool parent_had_started = false;
size_t parents_libraries = 0;

__attribute__((constructor)) void WatchForForks() {
  pthread_atfork(nullptr, nullptr, [] {
    parent_had_started = has_started;
    parents_libraries = CountLoadedLibraries();
  });
}

const ChosenDevice* None(const std::string& why) {
  return new ChosenDevice{nullptr, why};
}

// `list` is clGetPlatformIDs, or like it. Null if it has too few.
template <typename Id, typename List>
Id Nth(size_t index, const List& list) {
  cl_uint count = 0;
  if (list(0, nullptr, &count) != CL_SUCCESS || index >= count) return nullptr;
  std::vector<Id> ids(count);
  list(count, ids.data(), nullptr);
  return ids[index];
}

cl_ulong Query(cl_device_id device, cl_device_info name) {
  cl_ulong value = 0;
  clGetDeviceInfo(device, name, sizeof value, &value, nullptr);
  return value;
}

const ChosenDevice* NoneAfterFork() {
  static const ChosenDevice* const none =
      None("the process was forked after OpenCL had started");
  return none;
}

const ChosenDevice* Choose() {
  // The program may have started OpenCL itself.
  if (HasOpenClDriverAmongFirst(parents_libraries)) return NoneAfterFork();

  const QuietFloats quiet;
  const Settings& settings = GetSettings();
  const size_t platform_index = settings.platform.value_or(0);
  const size_t device_index = settings.device.value_or(0);
  cl_platform_id platform =
      Nth<cl_platform_id>(platform_index, clGetPlatformIDs);
  const auto list_devices = [&](cl_uint size, cl_device_id* ids,
                                cl_uint* count) {
    return clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, size, ids, count);
  };
  cl_device_id id = platform == nullptr
                        ? nullptr
                        : Nth<cl_device_id>(device_index, list_devices);
  if (id == nullptr) {
    const std::string why = "OpenCL has no device " +
                            std::to_string(device_index) + " on platform " +
                            std::to_string(platform_index);
    if (settings.platform || settings.device) Warn(why);
    return None(why);
  }
  return new ChosenDevice{id, "",
                          (Query(id, CL_DEVICE_TYPE) & CL_DEVICE_TYPE_GPU) != 0,
                          Query(id, CL_DEVICE_GLOBAL_MEM_SIZE),
                          Query(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE)};
}

}  // namespace

const ChosenDevice& GetChosenDevice() {
  if (parent_had_started) return *NoneAfterFork();
  has_started = true;
  static const ChosenDevice* const device = Choose();
  return *device;
}

}  // namespace clblast::netlib
