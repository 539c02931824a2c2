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

inline cl::CommandQueue QueueOn(const cl::Device& device) {
  return {cl::Context(device), device};
}

}  // namespace clblast::internal

#endif  // CLBLAST_CLI_CHOSEN_DEVICE_H_
