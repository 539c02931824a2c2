// The GPUs' two kernels for dense symmetric matrices, on any device. The
// device's figures choose between them.

#include <cstddef>

#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

class SymmetricMatvecTest : public ::testing::TestWithParam<Precision> {
 protected:
  void SetUp() override {
    if (IsDouble(GetParam()) && !Device().info.has_double) {
      GTEST_SKIP() << "no cl_khr_fp64";
    }
  }

  const AsIf gpu_{[](internal::DeviceInfo& info) {
    if (info.is_cpu) DescribeSmallGpu(info);
  }};
  const LogCapture log_;
};

TEST_P(SymmetricMatvecTest, SmallOnesTakeOneLaunch) {
  SweepResults(TryHemv, GetParam(), {2, 9, 16, 33, 70});
  EXPECT_THAT(log_.text(), ::testing::HasSubstr("MatvecSymmetricRows,"));
}

TEST_P(SymmetricMatvecTest, LargeOnesAreReadOnce) {
  const size_t order = Device().info.is_cpu ? 301 : 2101;
  Sweep(TryHemv, GetParam(), Mode::kIntegers, {order});
  EXPECT_THAT(log_.text(), ::testing::HasSubstr("MatvecSymmetric,"));
}

INSTANTIATE_TEST_SUITE_P(Gpu, SymmetricMatvecTest,
                         ::testing::Values(Precision::kSingle,
                                           Precision::kComplexDouble),
                         NameOfPrecision);

}  // namespace
}  // namespace clblast::testing
