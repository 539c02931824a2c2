// Runs each kernel that the device can be given, on the smallest problems that
// reach it. That is what lets a simulator check them all. Problems are found by
// trying random ones with the launches left out, so new kernels need no entry.

#include "clblast/routines/every_kernel.h"

#include <cstdlib>
#include <set>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "clblast/dispatch/devices.h"
#include "gmock/gmock.h"
#include "testing/harness/interposer.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/scoped_device_info.h"
#include "testing/trials/draw.h"

namespace clblast::testing {
namespace {

// What Launch::Describe() says.
struct LoggedLaunch {
  explicit LoggedLaunch(absl::string_view line) {
    const std::vector<absl::string_view> parts =
        absl::StrSplit(line, absl::ByAnyChar(":,"), absl::SkipEmpty());
    program = absl::StrCat(absl::StripLeadingAsciiWhitespace(parts.at(0)),
                           parts.at(3));
    kernel = std::string(parts.at(1));
    has_one_group = absl::StartsWith(parts.at(2), " 1 ");
  }

  std::string program;
  std::string kernel;
  bool has_one_group;
};

std::vector<LoggedLaunch> LaunchesOf(const PreparedCall& prepared) {
  DryRun dry_run(internal::kGiB);
  const cl::Buffer stand_in = Upload(Bytes(16));
  for (Operand& operand : prepared.operands) operand.device_buffer = stand_in;
  const LogCapture log;
  EXPECT_EQ(
      WithHooks(dry_run,
                [&] { return prepared.call.run(&Device().queue(), nullptr); }),
      StatusCode::kSuccess)
      << log.text();
  Device().queue.finish();
  std::vector<LoggedLaunch> launches;
  for (absl::string_view line : absl::StrSplit(log.text(), '\n')) {
    if (absl::StrContains(line, " groups of ")) launches.emplace_back(line);
  }
  return launches;
}

// Oclgrind is ten times slower when it looks for uninitialised values.
bool TracksValues() { return std::getenv("OCLGRIND_UNINITIALIZED") != nullptr; }

void RunForReal(const PreparedCall& prepared) {
  // Oclgrind takes a new buffer to hold what an old one of its context did.
  const ScopedDevice fresh(TracksValues() ? AnotherQueue() : Device());
  prepared.RunAndCheck();
}

class EveryKernelTest : public ::testing::TestWithParam<Precision> {
 protected:
  void SetUp() override {
    if (routines_.empty()) GTEST_SKIP() << "no cl_khr_fp64";
    const auto found = internal::FindDevice(Device().device()).value();
    const internal::DeviceState& state = *found;
    internal::Plan plan(state.info.ScratchLimit());
    const internal::DataType type = TypeOf(GetParam());
    internal::PlanEveryKernel(
        {state.info, state.database.Find(type)->front(), plan}, type);
    for (const internal::Launch& launch : plan.launches()) {
      // testing/lapack has the same test for those.
      if (absl::StartsWith(launch.program().source->name, "panel/")) continue;
      programs_left_.insert(LoggedLaunch(launch.Describe()).program);
    }
  }

  // Runs those of some random calls that launch a kernel for the first time.
  // With `each_routine`, a routine's own first time counts, once with a single
  // group and once with several.
  void RunWhatIsNew(double max_work, bool each_routine) {
    for (const CatalogEntry& routine : routines_) {
      const Driver driver = [&](const PreparedCall& prepared) {
        bool is_new = false;
        for (const LoggedLaunch& launch : LaunchesOf(prepared)) {
          const std::string kernel = launch.program + launch.kernel;
          is_new |= seen_.insert(kernel).second;
          is_new |=
              each_routine && seen_
                                  .insert(absl::StrCat(kernel, routine.name,
                                                       launch.has_one_group))
                                  .second;
          programs_left_.erase(launch.program);
        }
        if (is_new) RunForReal(prepared);
      };
      for (int draw = 0; draw < 8 && !HasFailure(); ++draw) {
        Draw{routine, GetParam(), Mode::kRandom, max_work, ++seed_}.Run(driver);
      }
    }
  }

  const Catalog routines_ = RoutinesIn(GetParam());
  std::set<std::string> programs_left_;
  std::set<std::string> seen_;
  std::uint32_t seed_ = 0;
};

// Up to which work each routine is run, and not only each kernel.
double WorkForEachRoutine(Precision precision) {
  if (!TracksValues()) return 0x1p13;
  return precision == Precision::kComplexSingle ? 0x1p10 : 0;
}

TEST_P(EveryKernelTest, RunsAndIsRight) {
  for (int power = 10; power <= 30 && !HasFailure(); ++power) {
    const double work = 1 << power;
    const bool each_routine = work <= WorkForEachRoutine(GetParam());
    if (!each_routine && programs_left_.empty()) break;
    RunWhatIsNew(work, each_routine);
    {
      // The packing kernels, which small problems do not get by themselves.
      const ScopedOverride never_direct = ForceDirectGemm(GetParam(), false);
      RunWhatIsNew(work, each_routine);
    }
    // The larger tiles, for which one compute unit needs the least work.
    const ScopedDeviceInfo info;
    info->compute_units = 1;
    RunWhatIsNew(work, /*each_routine=*/false);
    const ScopedOverride always_direct = ForceDirectGemm(GetParam(), true);
    RunWhatIsNew(work, /*each_routine=*/false);
  }
  EXPECT_THAT(programs_left_, ::testing::IsEmpty());
}

INSTANTIATE_TEST_SUITE_P(All, EveryKernelTest, ::testing::ValuesIn(kPrecisions),
                         NameOfPrecision);

}  // namespace
}  // namespace clblast::testing
