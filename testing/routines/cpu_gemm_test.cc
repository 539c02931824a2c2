// The CPU's kernels for general products, each on the small shapes that reach
// its edges.

#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/harness/has_pattern.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

template <typename Parameter>
class OnCpu : public ::testing::TestWithParam<Parameter> {
 protected:
  void SetUp() override {
    if (!Device().info.is_cpu) GTEST_SKIP() << "for CPUs";
  }
};

// By default, the direct kernel would take most of these.
using CpuIndirectTest = OnCpu<Precision>;

TEST_P(CpuIndirectTest, GivesRightResults) {
  const ScopedOverride never_direct = ForceDirectGemm(GetParam(), false);
  const LogCapture log;
  // A single row or column would make a matrix-vector product.
  SweepResults(TryGemm, GetParam(),
               {2, 3, 5, 6, 7, 8, 15, 16, 17, 31, 33, 48, 64, 70, 129, 257});
  EXPECT_THAT(log.text(), HasSubstr("GemmCpu,"));
  EXPECT_THAT(log.text(), Not(HasSubstr("GemmCpuDirect")));
}

// Their blocks have more rows than any that is a whole layer deep.
TEST_P(CpuIndirectTest, TakesShallowProductsInTallBlocks) {
  const ScopedOverride never_direct = ForceDirectGemm(GetParam(), false);
  const TrialFunction try_tall = [](Trial& t) {
    t.Stretch(t.Choose({0, 1}), 5000 + t.Below(100));
    TryGemm(t);
  };
  const TrialFunction try_triangle = [](Trial& t) {
    t.Stretch(0, 600 + t.Below(100));
    TrySyrk(t);
  };
  const LogCapture log;
  Sweep(try_tall, GetParam(), Mode::kIntegers, {9, 17, 30});
  Sweep(try_triangle, GetParam(), Mode::kIntegers, {1, 9, 30});
  EXPECT_THAT(log.text(), HasSubstr("GemmCpu,"));
}

TEST_P(CpuIndirectTest, AddsUpSplitsInSeveralGroups) {
  if (Device().info.compute_units == 1) GTEST_SKIP() << "for several cores";
  const TrialFunction try_deep = [](Trial& t) {
    t.Stretch(1, 2100 * Device().info.compute_units);
    TrySyrk(t);
  };
  // With a small cache the triangle is two blocks, and two cores need no split.
  const TrialFunction try_one_block = [](Trial& t) {
    t.Stretch(1, 140);
    t.Stretch(2, 2100 * Device().info.compute_units);
    TryGemm(t);
  };
  const LogCapture log;
  Sweep(try_deep, GetParam(), Mode::kIntegers, {70});
  Sweep(try_one_block, GetParam(), Mode::kIntegers, {30});
  EXPECT_THAT(log.text(),
              HasPattern("ReduceSplitK, ([2-9]|[0-9][0-9]+) groups"));
}

// The precision, and a vector's bytes: x86 masks 64 and 32 in different ways,
// and other sizes take portable code.
using DirectCase = std::tuple<Precision, size_t>;

class CpuDirectTest : public OnCpu<DirectCase> {
 protected:
  size_t lanes() const {
    return std::get<1>(GetParam()) / (IsDouble(precision_) ? 8 : 4);
  }

  ScopedOverride ForceLanes() const {
    ParameterMap parameters = PortableParameters("XgemmDirect", precision_);
    parameters["VARIANT"] = 1;
    parameters["VWMD"] = lanes();
    return {"XgemmDirect", precision_, parameters};
  }

  void ExpectBothForms(const LogCapture& log, const std::string& groups) const {
    for (const int is_along_k : {0, 1}) {
      EXPECT_THAT(log.text(), HasPattern(absl::StrCat(
                                  "GemmCpuDirect, ", groups, " groups[^\n]*",
                                  "-DLANES=", lanes(), " [^\n]*",
                                  "-DALONG_K=", is_along_k)));
    }
  }

  const Precision precision_ = std::get<0>(GetParam());
};

TEST_P(CpuDirectTest, GivesRightResultsForEverySizeOfTile) {
  const ScopedOverride variant = ForceLanes();
  const std::vector<size_t> sizes = {1,  2,  3,  4,  5,  6,  7,  8,  9, 13,
                                     16, 17, 24, 32, 35, 48, 59, 64, 70};
  const LogCapture log;
  SweepResults(TryGemm, precision_, sizes);
  Sweep(TryGemm, precision_, Mode::kIntegers, sizes, /*min_trials=*/1000);
  ExpectBothForms(log, "1");
}

TEST_P(CpuDirectTest, SharesOutRowsOrColumns) {
  if (Device().info.compute_units == 1) GTEST_SKIP() << "for several cores";
  const ScopedOverride variant = ForceLanes();
  // It has the cheapest launch, and so wins wherever launches are slow.
  ParameterMap figures = PortableParameters("Device", precision_);
  figures["LAUNCH_NS"] = 1'000'000'000;
  const ScopedOverride slow_launches("Device", precision_, figures);
  const TrialFunction try_long_side = [](Trial& t) {
    t.Stretch(t.Choose({0, 1}), 100000 + t.Below(100));
    TryGemm(t);
  };
  const LogCapture log;
  Sweep(try_long_side, precision_, Mode::kIntegers, {2, 3});
  ExpectBothForms(log, "([2-9]|[0-9][0-9]+)");
}

std::string NameOfDirect(const ::testing::TestParamInfo<DirectCase>& info) {
  const auto [precision, bytes] = info.param;
  return absl::StrCat(std::string(1, LetterOf(precision)), bytes);
}

using ::testing::Combine;
using ::testing::Values;

INSTANTIATE_TEST_SUITE_P(All, CpuIndirectTest,
                         Values(Precision::kSingle, Precision::kDouble,
                                Precision::kComplexSingle,
                                Precision::kComplexDouble),
                         NameOfPrecision);
INSTANTIATE_TEST_SUITE_P(Common, CpuDirectTest,
                         Combine(Values(Precision::kSingle,
                                        Precision::kComplexDouble),
                                 Values(64, 32, 16)),
                         NameOfDirect);
INSTANTIATE_TEST_SUITE_P(Exhaustive, CpuDirectTest,
                         Combine(Values(Precision::kDouble,
                                        Precision::kComplexSingle),
                                 Values(64, 32, 16, 8)),
                         NameOfDirect);

}  // namespace
}  // namespace clblast::testing
