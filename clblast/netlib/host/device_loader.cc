#include "clblast/netlib/host/device_loader.h"

#include <dlfcn.h>
#include <link.h>
#include <pthread.h>

#include <atomic>
#include <cstdlib>
#include <string>

#include "clblast/netlib/host/lookup.h"
#include "clblast/netlib/host/once.h"
#include "clblast/netlib/host/settings.h"

#define CLBLAST_QUOTE(name) #name
#define CLBLAST_NAME_OF(macro) CLBLAST_QUOTE(macro)

namespace clblast::netlib {
namespace {

size_t inherited_libraries = 0;
std::atomic<const std::string*> why_missing = nullptr;

// We may have been loaded through a link, such as libblas.so.3.
std::string FindDevicePart() {
  Dl_info info = {};
  dladdr(reinterpret_cast<void*>(&FindDevicePart), &info);
  char* real = realpath(info.dli_fname, nullptr);
  std::string path = real != nullptr ? real : info.dli_fname;
  std::free(real);
  path.resize(path.rfind('/') + 1);
  return path + "clblast/libclblast_netlib_device.so";
}

__attribute__((constructor)) void Start() {
  // Now, because our path may be relative, and the program may change folder.
  Once<FindDevicePart>();
  pthread_atfork(nullptr, nullptr, [] {
    // Without a lock, which a thread of the parent may have held.
    inherited_libraries = 0;
    for (link_map* map = _r_debug.r_map; map != nullptr; map = map->l_next) {
      ++inherited_libraries;
    }
  });
}

// A tool that intercepts OpenCL looks for the real functions in the global
// scope. Without one we keep out of it: a plug-in may bring its own loader.
void ShowOpenClToInterceptors() {
  for (const char* name :
       {"clBuildProgram", "clCreateBuffer", "clCreateContext",
        "clEnqueueNDRangeKernel", "clEnqueueReadBuffer", "clEnqueueWriteBuffer",
        "clFinish", "clGetDeviceIDs", "clGetDeviceInfo", "clGetEventInfo",
        "clGetPlatformIDs", "clWaitForEvents"}) {
    if (FirstGlobal(name) == nullptr) continue;
    if (dlopen("libOpenCL.so.1", RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL) ==
        nullptr) {
      dlerror();
    }
    return;
  }
}

DevicePart Open() {
  void* library = dlopen(Once<FindDevicePart>().c_str(), RTLD_NOW);
  const char* name = CLBLAST_NAME_OF(CLBLAST_DEVICE_PART);
  if (void* part = library == nullptr ? nullptr : dlsym(library, name)) {
    ShowOpenClToInterceptors();
    return *static_cast<const DevicePart*>(part);
  }
  const char* error = dlerror();
  why_missing = new std::string(error != nullptr ? error : "dlopen failed");
  return {[] { return false; }, [](const DeviceChoice&) { return false; },
          [](const DeviceChoice&, const char*, Frame&) {
            return Reply{0, why_missing.load()->c_str()};
          }};
}

}  // namespace

const DevicePart& GetDevicePart() { return Once<Open>(); }

DeviceChoice GetDeviceChoice() {
  const Settings& settings = GetSettings();
  return {settings.platform, settings.device, settings.names_a_device,
          inherited_libraries};
}

}  // namespace clblast::netlib
