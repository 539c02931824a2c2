// The device that CLBLAST_PLATFORM and CLBLAST_DEVICE choose, for tests and
// benchmarks. OpenCL errors are exceptions here.

#ifndef CLBLAST_TESTING_HARNESS_DEVICE_H_
#define CLBLAST_TESTING_HARNESS_DEVICE_H_

#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_TARGET_OPENCL_VERSION 120

#include <CL/opencl.hpp>
#include <string>
#include <vector>

#include "clblast.h"
#include "clblast/core/device_info.h"
#include "clblast/database/kernel_names.h"

namespace clblast::testing {

struct TestDevice {
  cl::Device device;
  cl::Context context;
  cl::CommandQueue queue;
  internal::DeviceInfo info;
};

TestDevice& Device();

// The chosen device with a new queue: in `context`, or by default in a new one.
TestDevice AnotherQueue(
    const cl::Context& context = cl::Context(Device().device),
    cl_command_queue_properties properties = 0);

// The property of an out-of-order queue, if the device has such. Otherwise 0.
cl_command_queue_properties OutOfOrder();

// Makes Device() another on this thread, until it goes out of scope.
class ScopedDevice {
 public:
  explicit ScopedDevice(TestDevice device);
  ScopedDevice(const ScopedDevice&) = delete;
  ScopedDevice& operator=(const ScopedDevice&) = delete;
  ~ScopedDevice();

 private:
  TestDevice device_;
  TestDevice* outer_;
};

// Whether the device is Oclgrind, which is too slow for all but small problems.
bool IsSimulated();

template <typename T>
cl::Buffer Upload(std::vector<T> values,
                  const cl::Context& context = Device().context) {
  return {context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
          values.size() * sizeof(T), values.data()};
}

template <typename T>
std::vector<T> Download(const cl::Buffer& buffer,
                        const cl::CommandQueue& queue = Device().queue) {
  std::vector<T> values(buffer.getInfo<CL_MEM_SIZE>() / sizeof(T));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, values.size() * sizeof(T),
                          values.data());
  return values;
}

// Whether the caller's is the only reference left. Drivers let go of finished
// work on threads of their own, so this waits a little.
bool IsSoonReleased(const cl::Context& context);

using internal::ParameterMap;
using internal::ParseParameters;

// What the device would get if only the portable kernels existed.
ParameterMap PortableParameters(const std::string& kernel, Precision precision);
// What it would get if it were one of NVIDIA's GPUs without wgmma.
ParameterMap AmpereParameters(const std::string& kernel, Precision precision);

// Overrides a kernel's parameters until it goes out of scope.
class ScopedOverride {
 public:
  ScopedOverride(std::string kernel, Precision precision,
                 const ParameterMap& parameters);
  ScopedOverride(const ScopedOverride&) = delete;
  ScopedOverride& operator=(const ScopedOverride&) = delete;
  ~ScopedOverride();

 private:
  cl_device_id device_;
  std::string kernel_;
  Precision precision_;
  ParameterMap previous_;
};

// Sends every GEMM that it is for to the direct kernel, or none.
ScopedOverride ForceDirectGemm(Precision precision, bool direct);

// Those of "Invert" with which a CPU halves a triangle down to `rows`.
ParameterMap CpuSolveParameters(size_t rows);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_DEVICE_H_
