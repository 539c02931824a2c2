// Forces each GEMM variant that the device can run, in shapes that reach all
// its paths.

#include <cmath>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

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
      {"TiledSmall", "Xgemm",
       "MWG=16 NWG=8 KWG=4 MDIMC=4 NDIMC=2 MDIMA=4 NDIMB=2 KWI=2 VWM=2 VWN=4 "
       "STRM=0 STRN=1 SA=1 SB=0 GEMMK=0 KREG=1",
       "-DTILE_M=16 -DTILE_N=8 -DGROUP_M=4 -DGROUP_N=2 -DVECTOR_M=2 "
       "-DVECTOR_N=4 -DTILE_K=4"},
      {"Direct", "XgemmDirect", "", "gemm/portable/direct", EdgeSizes()},
      {"CpuNarrow", "Xgemm",
       "VARIANT=1 MWG=8 NWG=6 KWG=16 MDIMC=1 NDIMC=1 MDIMA=1 NDIMB=1 KWI=1 "
       "VWM=4 VWN=1 STRM=0 STRN=0 SA=0 SB=0 GEMMK=0 KREG=1",
       "-DTILE_M=8 -DTILE_N=6 -DTILE_K=16 -DLANES=4"},
  };
}

std::vector<Forced> Rare() {
  return {
      {"Tiled", "Xgemm", "", "gemm/portable/tiled", EdgeSizes()},
      {"TiledInRegisters", "Xgemm",
       "MWG=64 NWG=32 KWG=1 MDIMC=8 NDIMC=8 MDIMA=8 NDIMB=8 KWI=1 VWM=8 VWN=4 "
       "STRM=0 STRN=0 SA=0 SB=0 GEMMK=1 KREG=8",
       "-DTILE_K=8"},
      {"TiledOddSides", "Xgemm",
       "MWG=6 NWG=15 KWG=3 MDIMC=3 NDIMC=5 MDIMA=3 NDIMB=5 KWI=1 VWM=1 VWN=1 "
       "STRM=0 STRN=0 SA=1 SB=1 GEMMK=0 KREG=1",
       "-DTILE_M=6 -DTILE_N=15"},
      {"DirectOddSides", "XgemmDirect",
       "WGD=24 MDIMCD=3 NDIMCD=6 MDIMAD=3 NDIMBD=6 KWID=2 VWMD=8 VWND=1 PADA=0 "
       "PADB=1",
       "-DTILE_M=24 -DTILE_N=24 -DGROUP_M=3 -DGROUP_N=6 -DVECTOR_M=8"},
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

// Size number kWhich is the trial's k, which is then worth splitting.
template <TrialFunction kTry, int kWhich = 2>
void TryDeep(Trial& t) {
  t.Stretch(kWhich, Device().info.is_cpu ? 30000 : 4500);
  kTry(t);
}

class GemmVariantTest : public ::testing::TestWithParam<VariantCase> {};

TEST_P(GemmVariantTest, GivesRightResults) {
  const auto& [forced, precision] = GetParam();
  if (IsDouble(precision) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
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
    EXPECT_THAT(log.text(), HasSubstr("ReduceSplitK"));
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

TEST(ExhaustiveScalarCpuTest, GivesRightResults) {
  if (!Device().info.is_cpu) GTEST_SKIP() << "for CPUs";
  const AsIf scalar([](internal::DeviceInfo& info) {
    info.vector_bytes = 4;
    info.compute_units = 8;
    info.local_memory_bytes = 32 * internal::kKiB;
  });
  SweepResults(TrySymm, Precision::kSingle);
  SweepResults(TryGemm, Precision::kComplexSingle);
}

// The tiles that read their operands in place, which no parameter forces.
class InPlaceTileTest : public ::testing::TestWithParam<Precision> {};

TEST_P(InPlaceTileTest, GivesRightResults) {
  if (IsDouble(GetParam()) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  const AsIf one_unit([](internal::DeviceInfo& info) {
    info.is_cpu = false;
    info.matrix_instructions.clear();
    info.compute_units = 1;
    // A CPU's compiler is quick with small groups.
    if (Device().info.is_cpu) info.max_group_size = 64;
    // With fewer registers, complex doubles have no such tile.
    if (Device().info.is_cpu && IsDouble(GetParam())) {
      info.register_bytes = internal::kKiB;
    }
    // Launches take so long that packing never pays.
    info.floats_per_cycle = 1024;
  });
  const LogCapture log;
  SweepResults(TryGemm, GetParam(), {63, 130, 190});
  for (TrialFunction trial : {TrySymm, TrySyrk, TryTrmm, TryGemmBatched}) {
    Sweep(trial, GetParam(), Mode::kIntegers, {128, 191});
  }
  Sweep(TryDeep<TryGemm>, GetParam(), Mode::kIntegers, {30});
  EXPECT_THAT(log.text(), HasSubstr("tiled_in_place"));
}

INSTANTIATE_TEST_SUITE_P(Common, InPlaceTileTest,
                         Values(Precision::kComplexSingle), NameOfPrecision);
INSTANTIATE_TEST_SUITE_P(Exhaustive, InPlaceTileTest,
                         Values(Precision::kHalf, Precision::kSingle,
                                Precision::kDouble, Precision::kComplexDouble),
                         NameOfPrecision);

// The direct kernel's shapes and the dots kernel, each on the problems that it
// is chosen for.
class SmallGemmTest : public ::testing::TestWithParam<Precision> {
 protected:
  // The parameters' square tile has this side.
  static size_t Side() {
    return PortableParameters("XgemmDirect", GetParam()).at("WGD");
  }

  void ExpectTile(size_t rows, size_t columns) const {
    EXPECT_THAT(
        log_.text(),
        HasSubstr(absl::StrCat("-DTILE_M=", rows, " -DTILE_N=", columns, " ")));
  }

  ScopedOverride portable_{"XgemmDirect", GetParam(),
                           PortableParameters("XgemmDirect", GetParam())};
  ScopedOverride always_direct_ = ForceDirectGemm(GetParam(), true);
  LogCapture log_;
};

TEST_P(SmallGemmTest, TakesTallAndWideTilesForSkinnyProducts) {
  SweepResults(TryWith<0, 3, TryGemm>, GetParam(), {40, 64, 130});
  SweepResults(TryWith<1, 8, TryGemm>, GetParam(), {40, 64, 130});
  ExpectTile(2 * Side(), Side() / 2);
  ExpectTile(Side() / 2, 2 * Side());
}

TEST_P(SmallGemmTest, TakesLargeTilesForMuchWork) {
  if (Device().info.max_group_size < 128) GTEST_SKIP() << "for larger groups";
  const size_t side = 128 * std::ceil(std::sqrt(Device().info.compute_units));
  Sweep(TryWith<2, 37, TryGemm>, GetParam(), Mode::kIntegers, {side, side - 3});
  ExpectTile(2 * Side(), 2 * Side());
}

TEST_P(SmallGemmTest, TakesAWorkItemForEachElementOfTinyProducts) {
  SweepResults(TryGemmBatched, GetParam(), {1, 2, 3, 4});
  SweepResults(TryGemmStridedBatched, GetParam(), {1, 2, 3, 4});
  EXPECT_THAT(log_.text(), HasSubstr("GemmDots"));
}

INSTANTIATE_TEST_SUITE_P(Common, SmallGemmTest, Values(Precision::kSingle),
                         NameOfPrecision);
INSTANTIATE_TEST_SUITE_P(Exhaustive, SmallGemmTest,
                         Values(Precision::kHalf, Precision::kDouble,
                                Precision::kComplexSingle,
                                Precision::kComplexDouble),
                         NameOfPrecision);

struct TensorKernel {
  const char* name;
  Precision precision;
  const char* program;
  const char* tile = nullptr;  // For VARIANT 3. Null for the default.
  int capability = 0;          // Of an earlier GPU whose default it is.
};

void PrintTo(const TensorKernel& kernel, std::ostream* stream) {
  *stream << kernel.name;
}

class TensorCoreTest : public ::testing::TestWithParam<TensorKernel> {
 protected:
  void SetUp() override {
    const char* tile = GetParam().tile;
    const char* type = TypeOf(precision_)->name;
    const int capability = GetParam().capability;
    if (capability != 0   ? !Device().info.Has("mma.sync", "half")
        : tile != nullptr ? !Device().info.Has("mma.sync", type)
                          : !Device().info.Has("wgmma", "half")) {
      GTEST_SKIP() << "for NVIDIA's tensor cores";
    }
    if (capability != 0) earlier_.emplace(WithCapability(capability));
    never_direct_.emplace("GemmRoutine", precision_,
                          ParameterMap{{"XGEMM_MIN_INDIRECT_SIZE", 0}});
    if (tile == nullptr) return;
    forced_.emplace(
        "Xgemm", precision_,
        ParseParameters(
            absl::StrCat("VARIANT=3 MDIMA=1 NDIMB=1 KWI=1 VWM=1 VWN=1 STRM=0 "
                         "STRN=0 SA=1 SB=1 GEMMK=0 ",
                         tile)
                .c_str()));
  }

  void TearDown() override {
    if (!IsSkipped()) {
      EXPECT_THAT(log_.text(), HasSubstr(GetParam().program));
    }
  }

  const Precision precision_ = GetParam().precision;
  std::optional<AsIf> earlier_;
  std::optional<ScopedOverride> never_direct_;
  std::optional<ScopedOverride> forced_;
  LogCapture log_;
};

TEST_P(TensorCoreTest, GivesRightResults) {
  SweepResults(TryGemm, precision_);
  SweepResults(TryGemm, precision_, {64, 100, 256, 384, 520});
}

TEST_P(TensorCoreTest, ServesTheOtherRoutines) {
  SweepOtherRoutines(precision_, {64, 100, 256, 300});
}

TEST_P(TensorCoreTest, TakesMoreTilesThanTheDeviceHolds) {
  Sweep(TryWith<2, 200, TryGemm>, precision_, Mode::kIntegers, {2304, 2401});
}

TEST_P(TensorCoreTest, SplitsADeepProductAlongK) {
  SweepResults(TryDeep<TryGemm>, precision_, {100, 256});
  SweepResults(TryDeep<TrySyrk, 1>, precision_, {100, 256});
  SweepResults(TryDeep<TryGemmBatched>, precision_, {40, 70});
  EXPECT_THAT(log_.text(), HasSubstr("ReduceSplitK"));
}

constexpr TensorKernel kTensorKernels[] = {
    {"Half", Precision::kHalf, "gemm/hopper/narrow"},
    {"Single", Precision::kSingle, "gemm/hopper/split"},
    {"Complex", Precision::kComplexSingle, "gemm/hopper/split"},
    {"Double", Precision::kDouble, "mma_f64"},
    {"ComplexDouble", Precision::kComplexDouble, "mma_c64"},
    {"HalfOnTuring", Precision::kHalf, "mma_turing", nullptr, 75},
    {"SingleOnAmpere", Precision::kSingle, "mma_split", nullptr, 80},
    {"HalfByMma", Precision::kHalf, "mma_f16",
     "MWG=128 NWG=128 KWG=32 MDIMC=16 NDIMC=8 KREG=3"},
    {"HalfInTwoStages", Precision::kHalf, "mma_f16",
     "MWG=128 NWG=128 KWG=32 MDIMC=16 NDIMC=8 KREG=2"},
    {"HalfInMiddlingTiles", Precision::kHalf, "mma_f16",
     "MWG=128 NWG=64 KWG=32 MDIMC=16 NDIMC=8 KREG=4"},
    {"HalfInSmallTiles", Precision::kHalf, "mma_f16",
     "MWG=64 NWG=32 KWG=64 MDIMC=16 NDIMC=8 KREG=4"},
    {"DoubleInSmallTiles", Precision::kDouble, "mma_f64",
     "MWG=64 NWG=32 KWG=16 MDIMC=16 NDIMC=8 KREG=4"},
    {"DoubleInTwoStages", Precision::kDouble, "mma_f64",
     "MWG=64 NWG=64 KWG=8 MDIMC=16 NDIMC=16 KREG=2"},
};

INSTANTIATE_TEST_SUITE_P(Nvidia, TensorCoreTest, ValuesIn(kTensorKernels),
                         [](const auto& test) { return test.param.name; });

class OtherDriverTest : public ::testing::TestWithParam<Precision> {};

TEST_P(OtherDriverTest, HoppersKernelsProveThemselves) {
  if (!Device().info.Has("wgmma", "half")) GTEST_SKIP() << "for Hopper";
  const AsIf untested(
      [](internal::DeviceInfo& info) { info.is_tested = false; });
  const ScopedOverride never_direct = ForceDirectGemm(GetParam(), false);
  const LogCapture log;
  Sweep(TryWith<2, 100, TryGemm>, GetParam(), Mode::kIntegers, {200, 1400});
  EXPECT_THAT(log.text(), HasSubstr(": right"));
}

INSTANTIATE_TEST_SUITE_P(Nvidia, OtherDriverTest, ValuesIn(kPrecisions),
                         NameOfPrecision);

}  // namespace
}  // namespace clblast::testing
