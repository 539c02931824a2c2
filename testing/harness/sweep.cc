#include "testing/harness/sweep.h"

#include <cstring>
#include <random>

namespace clblast::testing {

const std::vector<size_t>& EdgeSizes() {
  static const auto* const sizes = new std::vector<size_t>{
      1,  2,  3,  5,  6,  7,  8,  9,   12,  15,  16,  17,  31, 32,
      33, 47, 48, 49, 63, 64, 65, 127, 128, 129, 255, 256, 257};
  return *sizes;
}

void Sweep(TrialFunction function, Precision precision, Mode mode,
           const std::vector<size_t>& sizes, int min_trials) {
  if (IsDouble(precision) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  std::mt19937 random(static_cast<int>(precision) + static_cast<int>(mode));
  Odometer odometer;
  int trials = 0;
  do {
    Trial trial(precision, mode, sizes, odometer, random);
    function(trial);
    ++trials;
  } while ((odometer.Advance() || trials < min_trials) &&
           !::testing::Test::HasFailure());
}

void SweepResults(TrialFunction function, Precision precision,
                  const std::vector<size_t>& sizes) {
  for (Mode mode :
       {Mode::kIntegers, Mode::kRandom, Mode::kZeroAlpha, Mode::kInfinity}) {
    Sweep(function, precision, mode, sizes, 18);
  }
}

std::vector<RoutineCase> CasesOf(
    const std::vector<RoutineUnderTest>& routines) {
  std::vector<RoutineCase> cases;
  for (const RoutineUnderTest& routine : routines) {
    for (Precision precision : kPrecisions) {
      if (std::strchr(routine.precisions, LetterOf(precision)) != nullptr) {
        cases.push_back({routine, precision});
      }
    }
  }
  return cases;
}

std::string NameOfCase(const ::testing::TestParamInfo<RoutineCase>& info) {
  return ::testing::PrintToString(info.param);
}

std::string NameOfPrecision(const ::testing::TestParamInfo<Precision>& info) {
  return {LetterOf(info.param)};
}

void PrintTo(const RoutineCase& routine_case, std::ostream* stream) {
  *stream << routine_case.routine.name << "_"
          << LetterOf(routine_case.precision);
}

namespace {

void SweepCase(const RoutineCase& test, Mode mode, int min_trials) {
  Sweep(test.routine.function, test.precision, mode, test.routine.sizes,
        min_trials);
}

TEST_P(RoutineTest, IsExactOnIntegers) {
  SweepCase(GetParam(), Mode::kIntegers, 100);
}
TEST_P(RoutineTest, IsWithinRoundingOnRandomData) {
  SweepCase(GetParam(), Mode::kRandom, 40);
}
TEST_P(RoutineTest, ReadsNoInputIfAlphaIsZero) {
  SweepCase(GetParam(), Mode::kZeroAlpha, 16);
}
TEST_P(RoutineTest, KeepsAnInfinityInItsPlace) {
  SweepCase(GetParam(), Mode::kInfinity, 40);
}
TEST_P(RoutineTest, KeepsTheContract) {
  Sweep(GetParam().routine.function, GetParam().precision, Mode::kContract,
        {2, 7, 33, 130}, 4);
}

GTEST_ALLOW_UNINSTANTIATED_PARAMETERIZED_TEST(RoutineTest);

}  // namespace
}  // namespace clblast::testing
