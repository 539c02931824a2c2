// What the two shared objects of the Netlib library know of each other.
//
// The one that programs load, from host/, needs only the C library. It opens
// the one from device/, with OpenCL and a private copy of the routines, when a
// call needs it. Each has its own C++ runtime, so only plain data crosses.

#ifndef CLBLAST_NETLIB_DEVICE_PART_H_
#define CLBLAST_NETLIB_DEVICE_PART_H_

#include <cstddef>

#include "clblast/netlib/frame.h"

namespace clblast::netlib {

struct DeviceChoice {
  size_t platform;
  size_t device;
  bool is_named;  // By the user, and not by default.
  // In a forked child, how many of the loaded libraries are the parent's.
  size_t inherited_libraries;
};

// Unless the call is done, the caller's inputs are as they were.
struct Reply {
  int illegal_position;  // Counts the arguments of CBLAS, from 1. 0 if none.
  const char* refusal;   // Null if none. Lasts until the thread's next call.
};

struct DevicePart {
  bool (*is_logging)();
  bool (*has_gpu)(const DeviceChoice& choice);
  // The call must have 32-bit integers, and gfortran's way to return a value.
  Reply (*serve)(const DeviceChoice& choice, const char* name, Frame& frame);
};

// The device part's only symbol, a DevicePart. A change to this file or to
// Frame needs a new name: an upgrade may replace the part under a program.
#define CLBLAST_DEVICE_PART clblast_netlib_device_part_1

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_PART_H_
