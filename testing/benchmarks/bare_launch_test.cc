// The bare launch is a fair yardstick only while it has a real call's
// arguments.

#include "benchmarks/common/bare_launch.h"

#include <dlfcn.h>

#include <cstddef>
#include <vector>

#include "gmock/gmock.h"

namespace {

std::vector<size_t> argument_sizes;

}  // namespace

// Takes the place of the loader's function, for all code in this program.
// NOLINTNEXTLINE(readability-identifier-naming)
cl_int clSetKernelArg(cl_kernel kernel, cl_uint arg_index, size_t arg_size,
                      const void* arg_value) {
  argument_sizes.push_back(arg_size);
  return reinterpret_cast<decltype(&clSetKernelArg)>(dlsym(
      RTLD_NEXT, "clSetKernelArg"))(kernel, arg_index, arg_size, arg_value);
}

namespace clblast::benchmarks {
namespace {

TEST(BareLaunchTest, SetsTheSameArgumentsAsSaxpy) {
  constexpr size_t kSize = 100000;
  const cl::Buffer x = testing::Upload(std::vector<float>(kSize));
  const cl::Buffer y = testing::Upload(std::vector<float>(kSize));
  ASSERT_EQ(
      Axpy<float>(kSize, 1, x(), 0, 1, y(), 0, 1, &testing::Device().queue()),
      StatusCode::kSuccess);
  const std::vector<size_t> of_saxpy = argument_sizes;
  ASSERT_FALSE(of_saxpy.empty());

  BareLaunch launch;
  argument_sizes.clear();
  launch.Run(1);
  EXPECT_EQ(argument_sizes, of_saxpy);
}

}  // namespace
}  // namespace clblast::benchmarks
