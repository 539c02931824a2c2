// Stops a run that was meant for a GPU and has found another device.

#include <iostream>

#include "gtest/gtest.h"
#include "testing/harness/device.h"

namespace clblast::testing {
namespace {

class RequireGpu : public ::testing::Environment {
  void SetUp() override {
    std::cout << "Device: " << Device().info.name << "\n";
    ASSERT_FALSE(Device().info.is_cpu)
        << "Set CLBLAST_PLATFORM and CLBLAST_DEVICE.";
  }
};

[[maybe_unused]] const auto* const kRequireGpu =
    ::testing::AddGlobalTestEnvironment(new RequireGpu);

}  // namespace
}  // namespace clblast::testing
