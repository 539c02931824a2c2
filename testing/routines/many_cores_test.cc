// A CPU with many cores cuts problems into more tasks, the last of them into
// pieces, and triangles into other leaves. A piece that is missed or taken
// twice gives a wrong result.

#include <string>

#include "gmock/gmock.h"
#include "testing/harness/has_pattern.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/matmul/product.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

using ::testing::HasSubstr;

// The parameter is the number of cores.
class ManyCoresTest : public ::testing::TestWithParam<int> {
 protected:
  void SetUp() override {
    if (!Device().info.is_cpu) GTEST_SKIP() << "for CPUs";
  }

  std::string log() const { return log_.text(); }

  void ExpectGroupForEachCore(const std::string& kernel) const {
    EXPECT_THAT(log(), HasSubstr(kernel + ", " + std::to_string(GetParam()) +
                                 " groups"));
  }

 private:
  const AsIf many_{
      [](internal::DeviceInfo& info) { info.compute_units = GetParam(); }};
  const LogCapture log_;
};

TEST_P(ManyCoresTest, MultiplyMatrices) {
  for (const TrialFunction trial : {TryGemm, TrySyrk, TrySymm, TryTrmm}) {
    Sweep(trial, Precision::kSingle, Mode::kIntegers, {300, 431});
  }
  Sweep(TryHerk, Precision::kComplexSingle, Mode::kIntegers, {301});
  ExpectGroupForEachCore("GemmCpu");
}

// Some of their pieces are empty.
TEST_P(ManyCoresTest, MultiplyDeepAndSkinnyMatrices) {
  for (const TrialFunction trial :
       {TryWith<2, 40000, TryGemm>, TryWith<0, 40000, TryGemm>,
        TryWith<1, 40000, TryGemm>}) {
    Sweep(trial, Precision::kSingle, Mode::kIntegers, {19, 37});
  }
  ExpectGroupForEachCore("GemmCpu");
}

// Wider vectors need a larger product to be worth every core.
TEST_P(ManyCoresTest, MultiplyThinMatrices) {
  for (const TrialFunction trial :
       {TryWith<0, 3, TryGemm>, TryWith<1, 3, TryGemm>}) {
    Sweep(trial, Precision::kDouble, Mode::kIntegers, {1401});
  }
  ExpectGroupForEachCore("GemmThin");
}

TEST_P(ManyCoresTest, StreamBPastAShortA) {
  const TrialFunction try_short = [](Trial& t) {
    t.Stretch(t.Choose({0, 1}), 3);
    TryGemm(t);
  };
  Sweep(try_short, Precision::kSingle, Mode::kIntegers, {1501});
  EXPECT_THAT(log(), HasPattern("GemmCpuDirect, [0-9][0-9]+ groups"));
}

TEST_P(ManyCoresTest, GiveEachPieceItsOwnPartOfAnEpilogue) {
  Product product = {Type::kFloat, Type::kFloat, Type::kFloat, {431, 420, 410}};
  product.bias = Term{Type::kFloat, /*dimensions=*/15};
  EXPECT_TRUE(IsRight(product));
  ExpectGroupForEachCore("GemmCpu");
}

TEST_P(ManyCoresTest, MultiplyVectors) {
  for (const TrialFunction trial : {TryGemv, TryHemv, TryTrmv, TryTrsv}) {
    Sweep(trial, Precision::kDouble, Mode::kIntegers, {1101});
  }
  for (const TrialFunction trial :
       {TryWith<0, 70001, TryGemv>, TryWith<1, 70001, TryGemv>}) {
    Sweep(trial, Precision::kDouble, Mode::kIntegers, {37});
  }
  ExpectGroupForEachCore("MatvecCpu");
}

TEST_P(ManyCoresTest, SolveTriangles) {
  Sweep(TryWith<0, 1701, TryTrsm>, Precision::kSingle, Mode::kIntegers, {19});
  Sweep(TryWith<1, 1701, TryTrsm>, Precision::kSingle, Mode::kIntegers, {131});
  ExpectGroupForEachCore("SolveMatrixSerially");
}

INSTANTIATE_TEST_SUITE_P(Common, ManyCoresTest, ::testing::Values(16));
INSTANTIATE_TEST_SUITE_P(Exhaustive, ManyCoresTest, ::testing::Values(3, 7));

}  // namespace
}  // namespace clblast::testing
