// The CPU's kernel for triangular systems, with diagonal blocks of each height.

#include <string>
#include <tuple>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

// The precision, and the rows of a block.
using SolveCase = std::tuple<Precision, size_t>;

using CpuSolveTest = ::testing::TestWithParam<SolveCase>;

TEST_P(CpuSolveTest, GivesRightResultsInOneBlockAndInSeveral) {
  if (!Device().info.is_cpu) GTEST_SKIP() << "for CPUs";
  const auto [precision, rows] = GetParam();
  const ScopedOverride blocks("Invert", precision, CpuSolveParameters(rows));
  const LogCapture log;
  SweepResults(TryTrsm, precision, {5, 19, 32, rows - 1, rows + 19});
  EXPECT_THAT(log.text(),
              ::testing::HasSubstr(absl::StrCat("-DBLOCK=", rows, " ")));
}

// AVX-512 has the most widths of tile. These columns fill each, and the rows
// are whole blocks of 48 or not.
TEST(CpuSolveTilesTest, GiveRightResults) {
  if (!Device().info.is_cpu) GTEST_SKIP() << "for CPUs";
  const AsIf wide([](internal::DeviceInfo& info) { info.vector_bytes = 64; });
  const LogCapture log;
  for (const TrialFunction trial :
       {TryWith<0, 96, TryTrsm>, TryWith<0, 151, TryTrsm>}) {
    Sweep(trial, Precision::kSingle, Mode::kIntegers, {7, 16, 24, 40, 49, 90},
          /*min_trials=*/200);
  }
  EXPECT_THAT(log.text(), ::testing::HasSubstr("-DLANES=16 -DVECTORS=4"));
}

std::string NameOfSolve(const ::testing::TestParamInfo<SolveCase>& info) {
  const auto [precision, rows] = info.param;
  return absl::StrCat(std::string(1, LetterOf(precision)), rows);
}

using ::testing::Combine;
using ::testing::Values;

INSTANTIATE_TEST_SUITE_P(Common, CpuSolveTest,
                         Combine(Values(Precision::kSingle), Values(16, 512)),
                         NameOfSolve);
INSTANTIATE_TEST_SUITE_P(Exhaustive, CpuSolveTest,
                         Combine(Values(Precision::kDouble,
                                        Precision::kComplexSingle,
                                        Precision::kComplexDouble),
                                 Values(16, 512)),
                         NameOfSolve);

}  // namespace
}  // namespace clblast::testing
