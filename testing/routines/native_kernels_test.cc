// The native kernels for each size of register, and the OpenCL kernels that
// they stand in for, on the shapes that reach their edges.

#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/scoped_device_info.h"
#include "testing/harness/sweep.h"
#include "testing/routines/trials.h"

namespace clblast::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

std::vector<RoutineCase> Cases() {
  // Each tile, each length of vector, and the overlaps between them.
  const std::vector<size_t> sides = {1,  2,  3,  4,  5,  6,  7,  8,  9,  11, 13,
                                     16, 17, 24, 31, 32, 35, 48, 59, 64, 70};
  return CasesOf({{"Swap", "SD", TrySwap, sides},
                  {"Scal", "SD", TryScal, sides},
                  {"Copy", "SD", TryCopy, sides},
                  {"Axpy", "SD", TryAxpy, sides},
                  {"Gemv", "SD", TryGemv, sides},
                  {"Gemm", "SD", TryGemm, sides},
                  {"Trsm", "SD", TryTrsm, sides},
                  {"TallTrsm", "SD", TryTrsm, {1, 2, 127, 128, 129}}});
}

// The bytes of a register, or 0 for no native kernels.
using NativeCase = std::tuple<RoutineCase, int>;

class NativeKernelsTest : public ::testing::TestWithParam<NativeCase> {};

TEST_P(NativeKernelsTest, GiveRightResults) {
  const auto& [routine, precision] = std::get<0>(GetParam());
  const int bytes = std::get<1>(GetParam());
  if (!HasNativeKernels() || bytes > Device().info.vector_bytes) {
    GTEST_SKIP() << "not on this device";
  }
  const ScopedDeviceInfo info;
  if (bytes == 0) {
    info->native_kernels = internal::DeviceInfo::NativeKernels::kNone;
  } else {
    info->vector_bytes = bytes;
  }
  const LogCapture log;
  SweepResults(routine.function, precision, routine.sizes);
  Sweep(routine.function, precision, Mode::kIntegers, routine.sizes,
        routine.function == TryGemm ? 3000 : 200);
  if (bytes == 0) {
    EXPECT_THAT(log.text(), Not(HasSubstr("native kernel")));
  } else {
    EXPECT_THAT(log.text(), HasSubstr("native kernel"));
  }
}

std::string NameOfNative(const ::testing::TestParamInfo<NativeCase>& info) {
  const auto& [routine_case, bytes] = info.param;
  return absl::StrCat(::testing::PrintToString(routine_case), bytes);
}

INSTANTIATE_TEST_SUITE_P(All, NativeKernelsTest,
                         ::testing::Combine(::testing::ValuesIn(Cases()),
                                            ::testing::Values(64, 32, 0)),
                         NameOfNative);

}  // namespace
}  // namespace clblast::testing
