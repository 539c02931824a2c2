#include "testing/harness/device.h"

#include <chrono>
#include <stdexcept>
#include <thread>
#include <utility>

#include "clblast/api/precision.h"
#include "clblast/database/architectures.h"
#include "clblast/database/rules.h"
#include "clblast/device_list/device_list.h"
#include "clblast/drivers/driver.h"
#include "clblast/runtime/queries.h"

namespace clblast::testing {
namespace {

TestDevice OpenDevice() {
  const internal::IndexedDevice found = internal::DeviceAt();
  if (found.id == nullptr) throw std::runtime_error(found.why_none);
  const cl::Device device(found.id);
  const cl::Context context(device);
  return {device, context, cl::CommandQueue(context, device),
          internal::WithArchitecture(internal::QueryDevice(device()).value())};
}

thread_local TestDevice* scoped_device = nullptr;

}  // namespace

TestDevice& Device() {
  static auto* const device = new TestDevice(OpenDevice());
  return scoped_device != nullptr ? *scoped_device : *device;
}

TestDevice AnotherQueue(const cl::Context& context,
                        cl_command_queue_properties properties) {
  return {Device().device, context,
          cl::CommandQueue(context, Device().device, properties),
          Device().info};
}

cl_command_queue_properties OutOfOrder() {
  return Device().device.getInfo<CL_DEVICE_QUEUE_PROPERTIES>() &
         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

ScopedDevice::ScopedDevice(TestDevice device)
    : device_(std::move(device)),
      outer_(std::exchange(scoped_device, &device_)) {}

ScopedDevice::~ScopedDevice() { scoped_device = outer_; }

bool IsSimulated() { return Device().info.name == "Oclgrind Simulator"; }

bool IsSoonReleased(const cl::Context& context) {
  for (int tries = 0; tries < 1000; ++tries) {
    if (context.getInfo<CL_CONTEXT_REFERENCE_COUNT>() == 1) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

namespace {

ParameterMap ParametersByRule(const std::string& kernel, Precision precision,
                              const internal::DeviceInfo& device,
                              internal::FallbackLevel level) {
  const internal::Setting setting =
      internal::FindKernelName(kernel)->Get(internal::ParametersByRule(
          device, internal::TypeOf(precision), level, /*strict_math=*/false));
  return {setting.begin(), setting.end()};
}

}  // namespace

ParameterMap PortableParameters(const std::string& kernel,
                                Precision precision) {
  return ParametersByRule(kernel, precision, Device().info,
                          internal::FallbackLevel::kPortable);
}

ParameterMap AmpereParameters(const std::string& kernel, Precision precision) {
  internal::DeviceInfo ampere = Device().info;
  ampere.matrix_instructions.clear();
  internal::DescribeNvidia(86, 580, ampere);
  return ParametersByRule(kernel, precision, ampere,
                          internal::FallbackLevel::kFastest);
}

ScopedOverride::ScopedOverride(std::string kernel, Precision precision,
                               const ParameterMap& parameters)
    : device_(Device().device()),
      kernel_(std::move(kernel)),
      precision_(precision) {
  if (RetrieveParameters(device_, kernel_, precision, previous_) !=
          StatusCode::kSuccess ||
      OverrideParameters(device_, kernel_, precision, parameters) !=
          StatusCode::kSuccess) {
    throw std::runtime_error(GetLastErrorMessage());
  }
}

ScopedOverride::~ScopedOverride() {
  OverrideParameters(device_, kernel_, precision_, previous_);
}

ScopedOverride ForceDirectGemm(Precision precision, bool direct) {
  return {"GemmRoutine",
          precision,
          {{"XGEMM_MIN_INDIRECT_SIZE", direct ? 1 << 20 : 0}}};
}

ParameterMap CpuSolveParameters(size_t rows) {
  return {{"INTERNAL_BLOCK_SIZE", rows},
          {"LOCALPAD", 0},
          {"TMMWGSX", 1},
          {"TMMWGSY", 1}};
}

}  // namespace clblast::testing
