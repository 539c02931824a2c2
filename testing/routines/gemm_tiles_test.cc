// Forces each tile that a GPU has by default. Which of them a product takes
// depends on the device's figures, so no list of sizes would reach them all.

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/matmul/only_kernel.h"
#include "testing/routines/gpu_forms.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

using ::clblast::internal::DataType;
using ::clblast::internal::GemmKernelPtr;
using ::testing::HasSubstr;

constexpr size_t kMostTiles = 18;

std::vector<GemmKernelPtr> TilesFor(DataType type) {
  std::vector<GemmKernelPtr> tiles;
  for (const GemmKernelPtr& kernel : KernelsFor(type)) {
    const internal::GemmVariant::Traits& traits = kernel->variant().traits;
    if (traits.role == internal::GemmVariant::Role::kIndirect &&
        !traits.decodes) {
      tiles.push_back(kernel);
    }
  }
  return tiles;
}

void TryTile(Precision precision, DataType type, const GemmKernelPtr& tile,
             const std::vector<size_t>& sizes) {
  const OnlyKernel only(type, tile);
  const LogCapture log;
  Sweep(TryWith<2, 75, TryGemm>, precision, Mode::kIntegers, sizes,
        /*min_trials=*/100);
  Sweep(TryWith<2, 2100, TryGemm>, precision, Mode::kIntegers, {5, 19});
  // What it declines goes to the direct kernel.
  EXPECT_THAT(log.text(),
              ::testing::ContainsRegex("Gemm(Mma|Narrow|Split|Tiled)"));
}

class TileTest
    : public ::testing::TestWithParam<std::tuple<Precision, size_t>> {};

TEST_P(TileTest, GivesRightResults) {
  const auto [precision, number] = GetParam();
  if (Device().info.is_cpu) GTEST_SKIP() << "for GPUs";
  if (IsDouble(precision) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  const DataType type = precision == Precision::kHalf ? internal::kHalf
                        : IsDouble(precision)         ? internal::kDouble
                                                      : internal::kSingle;
  const std::vector<GemmKernelPtr> tiles = TilesFor(type);
  ASSERT_LE(tiles.size(), kMostTiles);
  if (number >= tiles.size()) GTEST_SKIP() << "the device has fewer tiles";
  TryTile(precision, type, tiles[number], {7, 33, 40, 128, 177, 200, 290});
}

INSTANTIATE_TEST_SUITE_P(
    Gpu, TileTest,
    ::testing::Combine(::testing::Values(Precision::kHalf, Precision::kSingle,
                                         Precision::kDouble),
                       ::testing::Range<size_t>(0, kMostTiles)),
    [](const auto& test) {
      return absl::StrCat(std::string(1, LetterOf(std::get<0>(test.param))),
                          std::get<1>(test.param));
    });

// The last tiles of a GPU with many registers, on any device.
TEST(SkinnyTilesTest, GiveRightResults) {
  if (Device().info.max_group_size < 256) GTEST_SKIP() << "too small a device";
  const AsIf gpu([](internal::DeviceInfo& info) {
    info.is_cpu = false;
    info.matrix_instructions.clear();
    info.register_bytes = internal::kKiB;
  });
  const std::vector<GemmKernelPtr> tiles = TilesFor(internal::kSingle);
  ASSERT_GE(tiles.size(), 2);
  const LogCapture log;
  for (size_t i = tiles.size() - 2; i < tiles.size(); ++i) {
    TryTile(Precision::kSingle, internal::kSingle, tiles[i], {7, 16, 70});
  }
  EXPECT_THAT(log.text(), HasSubstr("-DTILE_M=64 -DTILE_N=16 "));
  EXPECT_THAT(log.text(), HasSubstr("-DTILE_M=16 -DTILE_N=64 "));
}

// The kernels for a C of few columns or rows, on any device.
class ThinTilesTest : public ::testing::TestWithParam<Precision> {};

// C has kLines rows, and then as many columns.
template <size_t kLines>
void SweepThin(Precision precision) {
  const std::vector<size_t> sizes = {9, 32, 70, 301};
  for (const TrialFunction trial :
       {TryWith<0, kLines, TryGemm>, TryWith<1, kLines, TryGemm>,
        TryWith<0, kLines, TryGemmBatched>,
        TryWith<1, kLines, TryGemmStridedBatched>}) {
    SweepResults(trial, precision, sizes);
  }
  Sweep(TryWith<2, 30000, TryGemm>, precision, Mode::kIntegers, {kLines});
}

TEST_P(ThinTilesTest, GiveRightResults) {
  const Precision precision = GetParam();
  if (IsDouble(precision) && !Device().info.has_double) {
    GTEST_SKIP() << "no cl_khr_fp64";
  }
  const AsIf gpu([](internal::DeviceInfo& info) {
    // A CPU's compiler is quick with small groups.
    if (info.is_cpu) info.max_group_size = 32;
    info.is_cpu = false;
    info.register_bytes = internal::kKiB;
    // With so few, tall tiles are chosen too.
    info.compute_units = 4;
  });
  const DataType type = TypeOf(precision);
  std::vector<GemmKernelPtr> kernels;
  for (const GemmKernelPtr& kernel : KernelsFor(type)) {
    const internal::GemmVariant::Traits& traits = kernel->variant().traits;
    if (traits.role == internal::GemmVariant::Role::kSpecialist &&
        !traits.decodes && !traits.number) {
      kernels.push_back(kernel);
    }
  }
  ASSERT_EQ(kernels.size(), 3);
  for (const auto& [number, sweep, lines] : {std::tuple(0, &SweepThin<2>, 2),
                                             {1, &SweepThin<3>, 4},
                                             {2, &SweepThin<5>, 8},
                                             {2, &SweepThin<8>, 8}}) {
    const OnlyKernel only(type, kernels[number]);
    const LogCapture log;
    sweep(precision);
    EXPECT_THAT(log.text(), HasSubstr(absl::StrCat("-DLINES=", lines)));
    EXPECT_THAT(log.text(), HasSubstr("ReduceSplitK"));
    EXPECT_THAT(log.text(), ::testing::Not(HasSubstr("GemmDirect")));
  }
}

INSTANTIATE_TEST_SUITE_P(Common, ThinTilesTest,
                         ::testing::Values(Precision::kSingle),
                         NameOfPrecision);
INSTANTIATE_TEST_SUITE_P(Exhaustive, ThinTilesTest,
                         ::testing::Values(Precision::kDouble),
                         NameOfPrecision);

}  // namespace
}  // namespace clblast::testing
