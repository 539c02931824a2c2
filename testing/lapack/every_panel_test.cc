// Runs each program of the panel family, on problems that are small enough for
// a simulator.

#include <algorithm>
#include <string>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clblast/dispatch/devices.h"
#include "clblast/routines/every_kernel.h"
#include "testing/harness/log_capture.h"
#include "testing/lapack/checks.h"

namespace clblast::testing {
namespace {

bool HasLaunched(const std::string& log, const internal::ProgramKey& program) {
  const std::string name = absl::StrCat(program.source->name, ":"),
                    defines = program.Defines();
  for (const absl::string_view line : absl::StrSplit(log, '\n')) {
    if (absl::StrContains(line, name) && absl::EndsWith(line, defines)) {
      return true;
    }
  }
  return false;
}

class EveryPanelTest : public ::testing::TestWithParam<Precision> {};

TEST_P(EveryPanelTest, RunsAndIsRight) {
  const Precision precision = GetParam();
  if (DeviceLacks(precision)) GTEST_SKIP() << "no cl_khr_fp64";
  const auto state = internal::FindDevice(Device().device()).value();
  internal::Plan plan(state->info.ScratchLimit());
  internal::PlanEveryKernel(
      {state->info, state->database.Find(TypeOf(precision))->front(), plan},
      TypeOf(precision));

  const LogCapture log;
  const auto is_done = [&] {
    return std::all_of(plan.launches().begin(), plan.launches().end(),
                       [&](const internal::Launch& launch) {
                         return !absl::StartsWith(launch.program().source->name,
                                                  "panel/") ||
                                HasLaunched(log.text(), launch.program());
                       });
  };
  for (const auto check : kChecks) check({precision, 9, 7, 2, 2});
  // Several work-groups share its first panel.
  CheckCholesky({precision, 0, 131, 1});
  CheckLu({precision, 37, 35});
  for (std::uint32_t power = 5; !is_done() && !HasFailure(); ++power) {
    ASSERT_LE(power, 14) << "a program is never launched";
    for (const auto check : {CheckLu, CheckQr}) {
      check({precision, (size_t{1} << power) - 3, 3, 1, 1, power});
    }
  }
}

INSTANTIATE_TEST_SUITE_P(All, EveryPanelTest,
                         ::testing::ValuesIn(kLapackPrecisions),
                         [](const auto& test) {
                           return std::string(1, LetterOf(test.param));
                         });

}  // namespace
}  // namespace clblast::testing
