// For every kernel name: an override changes what is launched, and the results
// stay right. The sets are in the style of those tuned for CLBlast on GPUs, so
// on a CPU they also exercise the kernels' groups and barriers.

#include <string>
#include <tuple>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

std::vector<size_t> UsualSizes() { return {1, 5, 16, 33, 48, 64, 130}; }

struct Override {
  const char* kernel_name;
  const char* parameters;
  const char* launch;  // What the log must show.
  std::vector<TrialFunction> trials;
  std::vector<size_t> sizes = UsualSizes();
  const char* launch_on_cpu = launch;
  const char* suffix = "";  // Tells apart the tests of one kernel.
};

void PrintTo(const Override& override, std::ostream* stream) {
  *stream << override.kernel_name;
}

std::vector<Override> Overrides() {
  return {
      {"Xaxpy",
       "WGS=8 WPT=3 VW=2",
       "-DWORK_ITEMS=8 -DLANES=2",
       {TryAxpy, TrySwap, TryAxpyBatched}},
      {"Xdot",
       "WGS1=12 WGS2=5",
       "-DFIRST_GROUP=12 -DSECOND_GROUP=5",
       {TryDot, TryNrm2, TryAsum, TryAmin},
       {1, 130, 5000, 140000}},
      {"Xgemv",
       "WGS1=8 WPT1=2",
       "-DWORK_ITEMS=8 -DPER_ITEM=2",
       {TryGbmv, TryHbmv, TryTbmv}},
      {"XgemvFast",
       "WGS2=8 WPT2=4 VW2=2",
       "-DWORK_ITEMS=8 -DLANES=2 -DRUNS=2",
       {TryGemv, TryHemv, TryTpmv}},
      {"XgemvFastRot",
       "WGS3=16 WPT3=4 VW3=2",
       "-DWORK_ITEMS=16 -DLANES=2 -DRUNS=1 -DSTRIP=4",
       {TryGemv, TryTrmv}},
      {"XgemvFast",
       "WGS2=1 WPT2=20 VW2=4",
       "-DWORK_ITEMS=1 -DLANES=4 -DRUNS=5",
       {TryGemv, TryHemv, TryHpmv, TryTrmv, TryTpmv},
       UsualSizes(),
       /*launch_on_cpu=*/"-DLANES=4 -DROWS=32",
       "OneItem"},
      {"XgemvFastRot",
       "WGS3=1 WPT3=3 VW3=2",
       "-DWORK_ITEMS=1 -DLANES=2 -DRUNS=1 -DSTRIP=3",
       {TryGemv, TryTrmv},
       UsualSizes(),
       /*launch_on_cpu=*/"-DSTRIP=3 -DDOWN=0",
       "OneItem"},
      {"Xger",
       "WGS1=4 WGS2=2 WPT=2",
       "-DGROUP_M=4 -DGROUP_N=2",
       {TryGer, TryHer, TryHpr2}},
      {"Copy",
       "COPY_DIMX=8 COPY_DIMY=4 COPY_WPT=4 COPY_VW=2",
       "-DGROUP_M=8 -DGROUP_N=4 -DITEM_M=2 -DITEM_N=4",
       {TryOmatcopy, TryIm2col, TryCol2im},
       {5, 16, 32}},
      {"Pad",
       "PAD_DIMX=4 PAD_DIMY=8 PAD_WPTX=1 PAD_WPTY=2",
       "-DGROUP_M=4 -DGROUP_N=8 -DITEM_M=1 -DITEM_N=2",
       {TryOmatcopy}},
      {"Transpose",
       "TRA_DIM=4 TRA_WPT=2 TRA_PAD=1 TRA_SHUFFLE=1",
       "-DGROUP_M=4 -DGROUP_N=4 -DITEM_M=2",
       {TryOmatcopy},
       {8, 16, 48}},
      {"Padtranspose",
       "PADTRA_TILE=8 PADTRA_WPT=1 PADTRA_PAD=0",
       "-DGROUP_M=8 -DGROUP_N=8 -DITEM_M=1",
       {TryOmatcopy}},
      {"Invert",
       "INTERNAL_BLOCK_SIZE=16 LOCALPAD=0 TMMWGSX=4 TMMWGSY=4",
       "-DGROUP_M=4 -DGROUP_N=4",
       {TryTrsm}},
      {"TrsvRoutine",
       "TRSV_BLOCK_SIZE=6",
       "-DCHUNK=4",
       {TryTrsv, TryTbsv, TryTpsv},
       UsualSizes(),
       /*launch_on_cpu=*/"MatvecCpu"},
  };
}

using OverrideCase = std::tuple<Override, Precision>;

class OverrideTest : public ::testing::TestWithParam<OverrideCase> {};

TEST_P(OverrideTest, ChangesTheLaunchAndKeepsTheResults) {
  const auto& [override, precision] = GetParam();
  if (IsDouble(precision) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  const ScopedOverride scope(override.kernel_name, precision,
                             ParseParameters(override.parameters));
  const LogCapture log;
  for (TrialFunction trial : override.trials) {
    SweepResults(trial, precision, override.sizes);
  }
  EXPECT_THAT(log.text(),
              ::testing::HasSubstr(Device().info.is_cpu ? override.launch_on_cpu
                                                        : override.launch));
}

std::string NameOfOverride(const ::testing::TestParamInfo<OverrideCase>& info) {
  const auto& [override, precision] = info.param;
  return std::string(override.kernel_name) + override.suffix + "_" +
         LetterOf(precision);
}

using ::testing::Combine;
using ::testing::Values;
using ::testing::ValuesIn;

INSTANTIATE_TEST_SUITE_P(Common, OverrideTest,
                         Combine(ValuesIn(Overrides()),
                                 Values(Precision::kSingle)),
                         NameOfOverride);
INSTANTIATE_TEST_SUITE_P(Exhaustive, OverrideTest,
                         Combine(ValuesIn(Overrides()),
                                 Values(Precision::kDouble,
                                        Precision::kComplexSingle,
                                        Precision::kComplexDouble)),
                         NameOfOverride);

TEST(ConvgemmOverrideTest, ShapesItsDirectKernel) {
  const ScopedOverride direct = ForceDirectGemm(Precision::kSingle, true);
  const ScopedOverride scope(
      "Xconvgemm", Precision::kSingle,
      ParseParameters("WGD=8 MDIMCD=4 NDIMCD=2 MDIMAD=4 NDIMBD=4 KWID=1 VWMD=2 "
                      "VWND=1 PADA=0 PADB=0"));
  const LogCapture log;
  SweepResults(TryConvgemm, Precision::kSingle, {3, 8, 17});
  EXPECT_THAT(log.text(), ::testing::HasSubstr(
                              "-DTILE_M=8 -DTILE_N=8 -DGROUP_M=4 -DGROUP_N=2"));
}

}  // namespace
}  // namespace clblast::testing
