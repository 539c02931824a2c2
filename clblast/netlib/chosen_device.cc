#include "clblast/netlib/chosen_device.h"

#include <pthread.h>

#include <atomic>

#include "clblast/device_list/device_list.h"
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

bool Query(cl_device_id device, cl_device_info name, cl_ulong& value) {
  return clGetDeviceInfo(device, name, sizeof value, &value, nullptr) ==
         CL_SUCCESS;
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
  const auto [id, why_none] = internal::DeviceAt();
  if (id == nullptr) {
    if (GetSettings().names_a_device) Warn(why_none);
    return None(why_none);
  }
  cl_device_type type = 0;
  cl_ulong memory_bytes = 0, max_buffer_bytes = 0;
  if (!Query(id, CL_DEVICE_TYPE, type) ||
      !Query(id, CL_DEVICE_GLOBAL_MEM_SIZE, memory_bytes) ||
      !Query(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE, max_buffer_bytes)) {
    return None("the driver does not describe the device");
  }
  return new ChosenDevice{id, "", (type & CL_DEVICE_TYPE_GPU) != 0,
                          memory_bytes, max_buffer_bytes};
}

}  // namespace

const ChosenDevice& GetChosenDevice() {
  if (parent_had_started) return *NoneAfterFork();
  has_started = true;
  static const ChosenDevice* const device = Choose();
  return *device;
}

}  // namespace clblast::netlib
