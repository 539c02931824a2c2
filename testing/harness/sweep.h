// Runs a routine's trial over all its options. A test file gets the standard
// tests for its routines with
//
//   INSTANTIATE_TEST_SUITE_P(Level3, RoutineTest,
//                            InEachPrecision({{"Gemm", "SDCZH", TryGemm}}),
//                            NameOfCase);

#ifndef CLBLAST_TESTING_HARNESS_SWEEP_H_
#define CLBLAST_TESTING_HARNESS_SWEEP_H_

#include <cstddef>
#include <ostream>
#include <string>
#include <vector>

#include "gtest/gtest.h"
#include "testing/harness/trial.h"

namespace clblast::testing {

using TrialFunction = void (*)(Trial&);

// On both sides of the multiples of every default tile and vector, up to 257.
const std::vector<size_t>& EdgeSizes();

// Goes through every combination of the trial's choices, again and again until
// it has run `min_trials`. It stops at the first failure.
void Sweep(TrialFunction function, Precision precision, Mode mode,
           const std::vector<size_t>& sizes = EdgeSizes(), int min_trials = 1);

// Sweeps in each mode that checks results.
void SweepResults(TrialFunction function, Precision precision,
                  const std::vector<size_t>& sizes = EdgeSizes());

struct RoutineUnderTest {
  const char* name;
  const char* precisions;
  TrialFunction function;
  std::vector<size_t> sizes = EdgeSizes();
};

struct RoutineCase {
  RoutineUnderTest routine;
  Precision precision;
};

std::vector<RoutineCase> CasesOf(const std::vector<RoutineUnderTest>& routines);
inline auto InEachPrecision(const std::vector<RoutineUnderTest>& routines) {
  return ::testing::ValuesIn(CasesOf(routines));
}
std::string NameOfCase(const ::testing::TestParamInfo<RoutineCase>& info);
std::string NameOfPrecision(const ::testing::TestParamInfo<Precision>& info);
void PrintTo(const RoutineCase& routine_case, std::ostream* stream);

class RoutineTest : public ::testing::TestWithParam<RoutineCase> {};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_SWEEP_H_
