#include "clblast/netlib/device/chosen_device.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <vector>

#include "clblast/device_list/device_list.h"
#include "clblast/netlib/device/signals.h"
#include "clblast/netlib/messages.h"
#include "clblast/platform/float_mode.h"

namespace clblast::netlib {
namespace {

thread_local DeviceChoice current_choice;

std::atomic<bool> has_started = false;
bool parent_had_started = false;

__attribute__((constructor)) void WatchForForks() {
  pthread_atfork(nullptr, nullptr, [] { parent_had_started = has_started; });
}

bool IsOpenClDriver(const std::string& file) {
  void* library = dlopen(file.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  if (library == nullptr) return false;
  // Every driver exports this, and so does the loader.
  const void* function = dlsym(library, "clGetExtensionFunctionAddress");
  Dl_info info = {};
  const bool is_driver = function != nullptr && dladdr(function, &info) != 0 &&
                         std::strstr(info.dli_fname, "libOpenCL.so") == nullptr;
  dlclose(library);
  return is_driver;
}

// The ICD loader opens the drivers at anyone's first call.
bool HasOpenClDriverAmongFirst(size_t count) {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* list) {
        static_cast<decltype(files)*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  files.resize(std::min(count, files.size()));
  return std::any_of(files.begin(), files.end(), IsOpenClDriver);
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

const ChosenDevice* Choose(const DeviceChoice& choice) {
  // The program may have started OpenCL itself.
  if (HasOpenClDriverAmongFirst(choice.inherited_libraries)) {
    return NoneAfterFork();
  }
  const internal::DefaultFloatEnvironment floats;
  KeptSignals signals;
  signals.Postpone();
  const auto [id, why_none] =
      internal::DeviceAt({"CLBLAST_PLATFORM", std::to_string(choice.platform)},
                         {"CLBLAST_DEVICE", std::to_string(choice.device)});
  if (id == nullptr) {
    if (choice.is_named) Warn(why_none);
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

void SetDeviceChoice(const DeviceChoice& choice) { current_choice = choice; }

const ChosenDevice& GetChosenDevice() {
  if (parent_had_started) return *NoneAfterFork();
  has_started = true;
  static const ChosenDevice* const device = Choose(current_choice);
  return *device;
}

}  // namespace clblast::netlib
