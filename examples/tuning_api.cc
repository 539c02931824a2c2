// Tunes the Copy kernel for matrices of 128 x 64, and applies the result.

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <iostream>
#include <map>
#include <string>
#include <unordered_map>

#include "clblast.h"

int main() try {
  cl::CommandQueue queue = cl::CommandQueue::getDefault();
  const cl::Device device = queue.getInfo<CL_QUEUE_DEVICE>();

  // Tries half of the kernel's search space.
  std::unordered_map<std::string, size_t> parameters;
  if (clblast::TuneCopy<float>(&queue(), 128, 64, 0.5, parameters) !=
      clblast::StatusCode::kSuccess) {
    std::cerr << clblast::GetLastErrorMessage() << "\n";
    return 1;
  }
  for (const auto& parameter :
       std::map<std::string, size_t>(parameters.begin(), parameters.end())) {
    std::cout << parameter.first << " = " << parameter.second << "\n";
  }

  // From now on, this process copies with them.
  if (clblast::OverrideParameters(device(), "Copy", clblast::Precision::kSingle,
                                  parameters) !=
      clblast::StatusCode::kSuccess) {
    std::cerr << clblast::GetLastErrorMessage() << "\n";
    return 1;
  }
  std::cout << "Applied on " << device.getInfo<CL_DEVICE_NAME>() << "\n";
  return 0;
} catch (const cl::Error& error) {
  std::cerr << error.what() << " failed with OpenCL error " << error.err()
            << "\n";
  return 1;
}
