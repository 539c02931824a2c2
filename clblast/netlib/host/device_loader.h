// Opens the device part when it is first needed.

#ifndef CLBLAST_NETLIB_HOST_DEVICE_LOADER_H_
#define CLBLAST_NETLIB_HOST_DEVICE_LOADER_H_

#include "clblast/netlib/device_part.h"

namespace clblast::netlib {

// If it cannot be opened, as without libOpenCL, the result refuses every call.
const DevicePart& GetDevicePart();

DeviceChoice GetDeviceChoice();

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_DEVICE_LOADER_H_
