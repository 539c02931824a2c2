// The ways of OpenCL drivers: how to recognise each, what it needs, and its
// faults. One with ways of its own has a file here.

#ifndef CLBLAST_DRIVERS_DRIVER_H_
#define CLBLAST_DRIVERS_DRIVER_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "clblast/core/device_info.h"
#include "clblast/core/program_key.h"
#include "clblast/platform/opencl.h"

namespace clblast::internal {

// As it is, this is a driver that keeps to the specification. Each is a
// constant with no destructor, since a static destructor may call us.
class Driver {
 public:
  // Whether the platform's version can differ while the device's stays the
  // same.
  virtual bool NeedsPlatformVersion() const { return true; }

  // Adds what only this driver can tell, once the rest of `info` is filled in.
  virtual absl::Status Describe(cl_device_id, DeviceInfo&) const {
    return absl::OkStatus();
  }

  // An error if the device would give wrong results. It may run a kernel.
  virtual absl::Status Verify(cl_device_id, const DeviceInfo&) const {
    return absl::OkStatus();
  }

  // Whether the compiler's binary must go through Edit(), and be loaded again.
  virtual bool NeedsEdit(const ProgramSource&) const { return false; }
  virtual absl::StatusOr<std::string> Edit(const std::string& binary) const {
    return binary;
  }

  // Whether clEnqueueMigrateMemObjects is safe to use from several threads.
  virtual bool CanMigrate() const { return true; }

  // Whether a binary is complete only once its kernel has been launched.
  virtual bool CompilesAtLaunch() const { return false; }
};

const Driver& AmdDriver();
const Driver& IntelDriver();
const Driver& NvidiaDriver();
const Driver& PoclDriver();
const Driver& RusticlDriver();

// What the vendors' drivers add: as for "gfx90a:xnack-"; for version 12.55 of
// Intel's graphics; and for capability 90 and release 580.
void DescribeAmd(const std::string& name, DeviceInfo& info);
void DescribeIntel(int major, int minor, bool has_xmx, DeviceInfo& info);
void DescribeNvidia(int capability, Index driver_release, DeviceInfo& info);

// The number with which the driver's version starts, or 0.
Index ReleaseOf(const DeviceInfo& device);

// DeviceInfo::driver, from DeviceInfo::driver_version.
std::string RecogniseDriver(absl::string_view version);

const Driver& DriverOf(const DeviceInfo& device);

// The environment variables that are set now and may change what a driver's
// compiler makes of a source, as sorted lines of NAME=VALUE.
std::string DriverVariables();

}  // namespace clblast::internal

#endif  // CLBLAST_DRIVERS_DRIVER_H_
