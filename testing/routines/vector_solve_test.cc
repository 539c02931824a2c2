// The GPUs' solver for vectors, on any device.

#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

class SegmentsTest : public ::testing::TestWithParam<Precision> {};

// With many registers, a GPU loads several chunks at a time.
TEST_P(SegmentsTest, SolveEveryStorageWithManyRegisters) {
  if (IsDouble(GetParam()) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  const AsIf gpu([](internal::DeviceInfo& info) {
    if (!info.is_cpu) return;
    DescribeSmallGpu(info);
    info.max_group_size = 64;
    info.register_bytes = internal::kKiB;
  });
  // Within a chunk, whole segments, and three and a part.
  const size_t segment = Device().info.is_cpu ? 64 : 256;
  const LogCapture log;
  const std::vector<size_t> sizes = {5, 2 * segment, 3 * segment + 21};
  SweepResults(TryTrsv, GetParam(), sizes);
  SweepResults(TryTpsv, GetParam(), sizes);
  Sweep(TryTbsv, GetParam(), Mode::kIntegers, sizes);
  Sweep(TryTbsv, GetParam(), Mode::kRandom, sizes);
  // The reference follows an infinity as a large number, which dies away along
  // a longer band.
  Sweep(TryTbsv, GetParam(), Mode::kInfinity, {5, segment + 1});
  EXPECT_THAT(log.text(), ::testing::HasSubstr("SolveSegments"));
}

INSTANTIATE_TEST_SUITE_P(Gpu, SegmentsTest,
                         ::testing::Values(Precision::kSingle,
                                           Precision::kComplexDouble),
                         NameOfPrecision);

// Trsm takes a few right-hand sides as so many vectors, in the same launches.
TEST(FewColumnsTest, AreSolvedAsVectors) {
  const AsIf gpu([](internal::DeviceInfo& info) {
    if (!info.is_cpu) return;
    DescribeSmallGpu(info);
    info.compute_units = 4;
  });
  // Three segments and a part.
  const size_t order = Device().info.is_cpu ? 53 : 801;
  const LogCapture log;
  Sweep(TryTrsm, Precision::kSingle, Mode::kIntegers, {3, order}, 200);
  EXPECT_THAT(log.text(), ::testing::HasSubstr("SolveSegments"));
}

}  // namespace
}  // namespace clblast::testing
