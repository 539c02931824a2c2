// Forces each GEMM variant that the device can run, in shapes that reach all
// its paths.

#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/match.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/routines/trials.h"

namespace clblast::testing {
namespace {

using ::testing::HasSubstr;

struct Forced {
  const char* name;
  const char* kernel_name;
  const char* parameters;  // Empty for the device's portable ones.
  const char* launch;      // What the log must show.
  std::vector<size_t> sizes = {1, 3, 8, 15, 16, 17, 32, 47, 64, 70};
};

void PrintTo(const Forced& forced, std::ostream* stream) {
  *stream << forced.name;
}

// These run in single and complex double precision, and on request in all.
std::vector<Forced> Common() {
  return {
      {"Tiled", "Xgemm", "", "gemm/tiled", EdgeSizes()},
      {"TiledSmall", "Xgemm",
       "MWG=16 NWG=8 KWG=4 MDIMC=4 NDIMC=2 MDIMA=4 NDIMB=2 KWI=2 VWM=2 VWN=4 "
       "STRM=0 STRN=1 SA=1 SB=0 GEMMK=0 KREG=1",
       "-DMWG=16 -DNWG=8 -DMDIMC=4 -DNDIMC=2 -DVWM=2 -DVWN=4 -DDEPTH=4"},
      {"Direct", "XgemmDirect", "", "gemm/direct", EdgeSizes()},
      {"CpuNarrow", "Xgemm",
       "VARIANT=1 MWG=8 NWG=6 KWG=16 MDIMC=1 NDIMC=1 MDIMA=1 NDIMB=1 KWI=1 "
       "VWM=4 VWN=1 STRM=0 STRN=0 SA=0 SB=0 GEMMK=0 KREG=1",
       "-DMWG=8 -DNWG=6 -DKWG=16 -DLANES=4"},
  };
}

std::vector<Forced> Rare() {
  return {
      {"TiledInRegisters", "Xgemm",
       "MWG=64 NWG=32 KWG=1 MDIMC=8 NDIMC=8 MDIMA=8 NDIMB=8 KWI=1 VWM=8 VWN=4 "
       "STRM=0 STRN=0 SA=0 SB=0 GEMMK=1 KREG=8",
       "-DDEPTH=8"},
      {"TiledOddSides", "Xgemm",
       "MWG=6 NWG=15 KWG=3 MDIMC=3 NDIMC=5 MDIMA=3 NDIMB=5 KWI=1 VWM=1 VWN=1 "
       "STRM=0 STRN=0 SA=1 SB=1 GEMMK=0 KREG=1",
       "-DMWG=6 -DNWG=15"},
      {"DirectOddSides", "XgemmDirect",
       "WGD=24 MDIMCD=3 NDIMCD=6 MDIMAD=3 NDIMBD=6 KWID=2 VWMD=8 VWND=1 PADA=0 "
       "PADB=1",
       "-DMWG=24 -DNWG=24 -DMDIMC=3 -DNDIMC=6 -DVWM=8"},
      {"CpuScalar", "Xgemm",
       "VARIANT=1 MWG=3 NWG=2 KWG=5 MDIMC=1 NDIMC=1 MDIMA=1 NDIMB=1 KWI=1 "
       "VWM=1 VWN=1 STRM=0 STRN=0 SA=0 SB=0 GEMMK=0 KREG=1",
       "-DLANES=1"},
  };
}

using VariantCase = std::tuple<Forced, Precision>;

// Every routine that is built on GEMM, but Gemm itself.
void SweepOtherRoutines(Precision precision, const std::vector<size_t>& sizes) {
  std::vector<TrialFunction> trials = {TrySymm,        TrySyrk,
                                       TrySyr2k,       TryTrmm,
                                       TryGemmBatched, TryGemmStridedBatched};
  if (precision != Precision::kHalf) trials.push_back(TryTrsm);
  if (IsComplex(precision)) {
    trials.insert(trials.end(), {TryHemm, TryHerk, TryHer2k});
  }
  for (TrialFunction trial : trials) SweepResults(trial, precision, sizes);
}

// Size number kWhich is the trial's k.
template <TrialFunction kTry, int kWhich = 2>
void TryDeep(Trial& t) {
  t.Stretch(kWhich, 4500);
  kTry(t);
}

class GemmVariantTest : public ::testing::TestWithParam<VariantCase> {};

TEST_P(GemmVariantTest, GivesRightResults) {
  const auto& [forced, precision] = GetParam();
  const std::string kernel_name = forced.kernel_name;
  if (absl::StrContains(forced.parameters, "VARIANT=1") &&
      !Device().info.is_cpu) {
    GTEST_SKIP() << "for CPUs";
  }
  const ScopedOverride variant(kernel_name, precision,
                               *forced.parameters == '\0'
                                   ? PortableParameters(kernel_name, precision)
                                   : ParseParameters(forced.parameters));
  const ScopedOverride choice =
      ForceDirectGemm(precision, kernel_name == "XgemmDirect");
  const LogCapture log;
  SweepResults(TryGemm, precision, forced.sizes);
  EXPECT_THAT(log.text(), HasSubstr(forced.launch));
  SweepOtherRoutines(precision, {1, 8, 17, 33, 70, 130});

  Sweep(TryDeep<TryGemm>, precision, Mode::kIntegers, {1, 5});
  Sweep(TryDeep<TrySyrk, 1>, precision, Mode::kIntegers, {1, 5});
  if (IsComplex(precision)) {
    Sweep(TryDeep<TryHer2k, 1>, precision, Mode::kIntegers, {1, 5});
  }
  if (Device().info.compute_units > 1) {
    EXPECT_THAT(log.text(), HasSubstr("SumSlices"));
  }
}

std::string NameOfVariant(const ::testing::TestParamInfo<VariantCase>& info) {
  return std::get<0>(info.param).name + std::string("_") +
         LetterOf(std::get<1>(info.param));
}

using ::testing::Combine;
using ::testing::Values;
using ::testing::ValuesIn;

INSTANTIATE_TEST_SUITE_P(Common, GemmVariantTest,
                         Combine(ValuesIn(Common()),
                                 Values(Precision::kSingle,
                                        Precision::kComplexDouble)),
                         NameOfVariant);
INSTANTIATE_TEST_SUITE_P(ExhaustiveCommon, GemmVariantTest,
                         Combine(ValuesIn(Common()),
                                 Values(Precision::kHalf, Precision::kDouble,
                                        Precision::kComplexSingle)),
                         NameOfVariant);
INSTANTIATE_TEST_SUITE_P(ExhaustiveRare, GemmVariantTest,
                         Combine(ValuesIn(Rare()), ValuesIn(kPrecisions)),
                         NameOfVariant);

class HopperTest : public ::testing::TestWithParam<Precision> {
 protected:
  void SetUp() override {
    if (!Device().info.IsHopper()) GTEST_SKIP() << "for Hopper GPUs";
  }

  ScopedOverride never_direct_ = ForceDirectGemm(GetParam(), false);
  LogCapture log_;
};

TEST_P(HopperTest, GivesRightResults) {
  SweepResults(TryGemm, GetParam());
  SweepResults(TryGemm, GetParam(), {64, 100, 256, 384, 520});
  EXPECT_THAT(log_.text(), HasSubstr("gemm/hopper"));
}

TEST_P(HopperTest, ServesTheOtherRoutines) {
  SweepOtherRoutines(GetParam(), {64, 100, 256, 300});
  EXPECT_THAT(log_.text(), HasSubstr("gemm/hopper"));
}

TEST_P(HopperTest, TakesSeveralTilesInEachGroup) {
  const TrialFunction try_shallow = [](Trial& t) {
    t.Stretch(2, 200);
    TryGemm(t);
  };
  Sweep(try_shallow, GetParam(), Mode::kIntegers, {2304, 2401});
  EXPECT_THAT(log_.text(), HasSubstr("gemm/hopper"));
}

TEST_P(HopperTest, CutsADeepProductIntoSlices) {
  SweepResults(TryDeep<TryGemm>, GetParam(), {100, 256});
  SweepResults(TryDeep<TrySyrk, 1>, GetParam(), {100, 256});
  SweepResults(TryDeep<TryGemmBatched>, GetParam(), {40, 70});
  EXPECT_THAT(log_.text(), HasSubstr("SumSlices"));
}

INSTANTIATE_TEST_SUITE_P(TensorCores, HopperTest,
                         Values(Precision::kHalf, Precision::kSingle),
                         NameOfPrecision);

}  // namespace
}  // namespace clblast::testing
