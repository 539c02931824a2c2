// The device that the flags, or else CLBLAST_PLATFORM and CLBLAST_DEVICE,
// choose. CLHPP's errors are exceptions, which main() reports.

#ifndef CLBLAST_CLI_CHOSEN_DEVICE_H_
#define CLBLAST_CLI_CHOSEN_DEVICE_H_

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <vector>

#include "clblast/cli/flags.h"
#include "clblast/dispatch/call.h"

namespace clblast::internal {

// `specs` and the two that choose a device.
std::vector<FlagSpec> WithDeviceFlags(std::vector<FlagSpec> specs = {});

absl::StatusOr<cl::Device> ChooseDevice(const Flags& flags);

// To Intel's driver a released context is invalid, even while its queue lives.
struct ContextAndQueue {
  explicit ContextAndQueue(const cl::Device& device)
      : context(device), queue(context, device) {}

  cl::Context context;
  cl::CommandQueue queue;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CLI_CHOSEN_DEVICE_H_
