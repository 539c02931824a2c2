// Each case sets variables in a child process, before the library's first use.

#include <cstdlib>
#include <iostream>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/has_pattern.h"
#include "testing/harness/log_capture.h"
#include "testing/platform/system.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::AllOf;
using ::testing::AnyOf;
using ::testing::ExitedWithCode;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr int kRightResult = 0;
constexpr int kRefused = 1;
constexpr int kWrongResult = 2;

// Runs an SGEMM, prints any error message, and exits with one of the above.
[[noreturn]] void RunGemmWith(const char* variable, const char* value,
                              bool logs = false) {
  SetVariable(variable, value);
  if (logs) SetVariable("CLBLAST_LOG", "1");
  // Large enough that a GPU does not start with its direct kernel.
  const size_t side = Device().info.is_cpu ? 512 : 2048;
  const PlainGemm gemm(side, side, side);
  const bool succeeded = gemm.Run() == StatusCode::kSuccess;
  std::cerr << GetLastErrorMessage();
  const std::vector<float> expected(side * side, succeeded ? side : 0);
  if (Download<float>(gemm.c) != expected) std::exit(kWrongResult);
  std::exit(succeeded ? kRightResult : kRefused);
}

TEST(EnvironmentDeathTest, TheLibraryIsSilent) {
  for (const char* off : {"0", "false", "OFF", "No ", "0\r"}) {
    EXPECT_EXIT(RunGemmWith("CLBLAST_LOG", off), ExitedWithCode(kRightResult),
                IsEmpty())
        << off;
  }
}

TEST(EnvironmentDeathTest, TheLogShowsTheCallItsVariantAndItsLaunches) {
  EXPECT_EXIT(RunGemmWith("CLBLAST_LOG", "1"), ExitedWithCode(kRightResult),
              AllOf(HasSubstr("clblast: Gemm<single>(layout=kColMajor"),
                    AnyOf(HasSubstr("m=512"), HasSubstr("m=2048")),
                    HasPattern("gemm/[a-z_/]+: Gemm[A-Za-z]+, [0-9]+ groups")));
}

TEST(EnvironmentDeathTest, StrictMathTurnsTheSplitOff) {
  EXPECT_EXIT(RunGemmWith("CLBLAST_MATH", "Strict ", true),
              ExitedWithCode(kRightResult),
              AllOf(HasSubstr("gemm/"), Not(HasSubstr("hopper/split"))));
}

TEST(EnvironmentDeathTest, AMisspeltMathModeIsAnError) {
  EXPECT_EXIT(RunGemmWith("CLBLAST_MATH", "strikt"), ExitedWithCode(kRefused),
              HasSubstr("CLBLAST_MATH is 'strikt'"));
}

// Each option below renames something in the kernels to nonsense.

TEST(EnvironmentDeathTest, AFailedBuildGivesTheCompilersLog) {
  EXPECT_EXIT(
      RunGemmWith("CLBLAST_BUILD_OPTIONS", "-Dget_group_id=no_such_name+"),
      ExitedWithCode(kRefused),
      AllOf(HasSubstr("Gemm: building"), HasSubstr("error"),
            HasSubstr("no_such_name")));
}

TEST(EnvironmentDeathTest, AVariantThatFailsToBuildIsReplaced) {
  EXPECT_EXIT(RunGemmWith("CLBLAST_BUILD_OPTIONS",
                          "-DGemmCpu=1 -DGemmSplit=1 -DGemmTiled=1", true),
              ExitedWithCode(kRightResult),
              AllOf(HasSubstr("refused: building"), HasSubstr("GemmDirect")));
}

}  // namespace
}  // namespace clblast::testing
