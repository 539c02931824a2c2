// The device that CLBLAST_PLATFORM and CLBLAST_DEVICE name.

#ifndef CLBLAST_NETLIB_DEVICE_CHOSEN_DEVICE_H_
#define CLBLAST_NETLIB_DEVICE_CHOSEN_DEVICE_H_

#include <string>

#include "clblast.h"
#include "clblast/netlib/device_part.h"

namespace clblast::netlib {

struct ChosenDevice {
  cl_device_id id = nullptr;  // Null if there is none that can be used.
  std::string why_none;
  bool is_gpu = false;
  cl_ulong memory_bytes = 0;
  cl_ulong max_buffer_bytes = 0;
};

// A thread calls this before it asks for the device. It starts nothing.
void SetDeviceChoice(const DeviceChoice& choice);

// The first call starts OpenCL. A child forked after anyone has started it has
// no device: the driver's threads are gone, and its locks may be held for ever.
const ChosenDevice& GetChosenDevice();

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_CHOSEN_DEVICE_H_
