// Every routine in every precision, with the parameters that users get.

#include <vector>

#include "testing/harness/sweep.h"
#include "testing/trials/catalog.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

std::vector<size_t> SizesFor(Shape shape) {
  switch (shape) {
    case Shape::kVector:
      return {1,   2,   3,   4,    5,    15,   16,   17,   63,   64,  65,
              255, 256, 257, 1023, 1024, 1025, 2049, 4097, 8192, 8193};
    case Shape::kProducts:
      return {1, 2, 3, 5, 6, 7, 15, 16, 17, 31, 32, 33, 63, 64, 65, 129};
    case Shape::kImage:
      return {1, 2, 3, 7, 8, 16, 17, 33};
    default:
      return EdgeSizes();
  }
}

auto CasesFrom(const Catalog& catalog) {
  std::vector<RoutineUnderTest> routines;
  for (const auto& [name, precisions, function, shape] : catalog) {
    routines.push_back({name, precisions, function, SizesFor(shape)});
  }
  return InEachPrecision(routines);
}

INSTANTIATE_TEST_SUITE_P(Level1, RoutineTest, CasesFrom(Level1Routines()),
                         NameOfCase);
INSTANTIATE_TEST_SUITE_P(Level2, RoutineTest, CasesFrom(Level2Routines()),
                         NameOfCase);
INSTANTIATE_TEST_SUITE_P(Level3, RoutineTest, CasesFrom(Level3Routines()),
                         NameOfCase);
INSTANTIATE_TEST_SUITE_P(Extensions, RoutineTest,
                         CasesFrom(ExtensionRoutines()), NameOfCase);

// Sizes at which a routine takes several groups, slices, or levels of
// recursion.
class LargeTest : public ::testing::TestWithParam<RoutineCase> {};

TEST_P(LargeTest, IsExactOnIntegers) {
  const auto& [routine, precision] = GetParam();
  Sweep(routine.function, precision, Mode::kIntegers, routine.sizes, 4);
}

std::vector<RoutineUnderTest> LargeRoutines(const char* precisions,
                                            const char* solve_precisions) {
  const std::vector<size_t> long_vectors = {65536, 65537, 300001};
  const std::vector<size_t> wide = {1025, 2049};
  const std::vector<size_t> sides = {1, 3, 19};
  const std::vector<size_t> cubes = {400, 513};
  const std::vector<size_t> thin = {2, 3, 7, 130};
  return {
      {"Axpy", precisions, TryAxpy, long_vectors},
      {"AxpyBatched", precisions, TryAxpyBatched, long_vectors},
      {"Dot", precisions, TryDot, long_vectors},
      {"Nrm2", precisions, TryNrm2, long_vectors},
      {"Sum", precisions, TrySum, long_vectors},
      {"Amax", precisions, TryAmax, long_vectors},
      {"Min", precisions, TryMin, long_vectors},
      {"Gemv", precisions, TryGemv, wide},
      {"TallGemv", precisions, TryWith<0, 140001, TryGemv>, sides},
      {"WideGemv", precisions, TryWith<1, 140001, TryGemv>, sides},
      {"Hemv", precisions, TryHemv, wide},
      {"Hpmv", precisions, TryHpmv, wide},
      {"Trmv", precisions, TryTrmv, wide},
      {"Tpmv", precisions, TryTpmv, wide},
      {"Trsv", solve_precisions, TryTrsv, {700, 1100}},
      {"Tpsv", solve_precisions, TryTpsv, {700, 1100}},
      {"WideTbsv", solve_precisions, TryTbsv, {300, 700, 1100}},
      {"LongTbsv", solve_precisions, TryWith<0, 140001, TryTbsv>, {9}},
      {"Her2", precisions, TryHer2, wide},
      {"TallGemm", precisions, TryWith<0, 20001, TryGemm>, thin},
      {"WideGemm", precisions, TryWith<1, 20001, TryGemm>, thin},
      {"DeepGemm", precisions, TryWith<2, 20001, TryGemm>, thin},
      {"Symm", precisions, TrySymm, cubes},
      {"Syr2k", precisions, TrySyr2k, cubes},
      {"Trmm", precisions, TryTrmm, cubes},
      {"Trsm", solve_precisions, TryTrsm, cubes},
  };
}

INSTANTIATE_TEST_SUITE_P(Common, LargeTest,
                         InEachPrecision(LargeRoutines("S", "S")), NameOfCase);
INSTANTIATE_TEST_SUITE_P(Exhaustive, LargeTest,
                         InEachPrecision(LargeRoutines("DCZH", "DCZ")),
                         NameOfCase);

}  // namespace
}  // namespace clblast::testing
