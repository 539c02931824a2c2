// Which of GEMM's variants and tiles a GPU takes.

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>

#include "gmock/gmock.h"
#include "testing/unit/gemm_call.h"

namespace clblast::internal {
namespace {

using ::testing::_;
using ::testing::AnyOf;
using ::testing::Contains;
using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(GpuPlanTest, EachPrecisionTakesTheTensorCoresThatTheDeviceHas) {
  const auto last_kernel = [](int capability, DataType type) {
    GemmCall call(Nvidia(capability), 2048, 2048, 2048);
    call.type = type;
    return call.Kernels().back();
  };
  EXPECT_EQ(last_kernel(90, kComplexSingle), "GemmSplit");
  EXPECT_EQ(last_kernel(90, kDouble), "GemmMma");
  EXPECT_EQ(last_kernel(90, kComplexDouble), "GemmMma");
  EXPECT_EQ(last_kernel(86, kDouble), "GemmTiled");
  EXPECT_EQ(last_kernel(86, kHalf), "GemmMma");
  EXPECT_EQ(last_kernel(120, kHalf), "GemmMma");
  EXPECT_EQ(last_kernel(75, kHalf), "GemmMma");
  EXPECT_EQ(last_kernel(70, kHalf), "GemmTiled");
  EXPECT_EQ(last_kernel(80, kSingle), "GemmMma");
  EXPECT_EQ(last_kernel(86, kSingle), "GemmTiled");
}

TEST(GpuPlanTest, HalfTakesTheMatrixCoresOfEveryMake) {
  for (const auto& [device, program] :
       {std::pair(Amd("gfx1030"), "portable/tiled"),
        {Amd("gfx1151"), "wmma_gfx11"},
        {Amd("gfx1201"), "wmma_gfx12"},
        {Amd("gfx90a:sramecc+:xnack-"), "mfma"},
        {Amd("gfx90c"), "portable/tiled"},
        {Intel(12, 55, true), "dpas8"},
        {Intel(12, 71, false), "portable/tiled"},
        {Intel(12, 60, true), "dpas16"},
        {Intel(20, 1, true), "dpas16"}}) {
    GemmCall call(device, 4096, 4096, 4096);
    call.type = kHalf;
    EXPECT_THAT(call.Planned().launches().back().Describe(),
                HasSubstr(program));
  }
}

TEST(GpuPlanTest, MiddlingProductsAreReadInPlace) {
  GemmCall call(Nvidia(86), 1001, 1003, 999);
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmTiled"));
  // Unless the offsets in a tile would pass 32 bits.
  call.b.ld = size_t{1} << 25;
  const Plan plan = call.Planned();
  for (const Launch& launch : plan.launches()) {
    EXPECT_THAT(launch.Describe(), Not(HasSubstr("in_place")));
  }
}

TEST(GpuPlanTest, AMaliDoesWithoutLocalMemoryInLargeProducts) {
  const Plan plan = GemmCall(Mobile(Vendor::kArm), 1024, 1024, 256).Planned();
  EXPECT_EQ(plan.launches().back().grid().group_size, 64);
  EXPECT_THAT(plan.launches().back().Describe(),
              HasSubstr("-DSTAGE_A=0 -DSTAGE_B=0"));
}

TEST(GpuPlanTest, LongProductsOnAGpuAreCutIntoShortLaunches) {
  for (const DeviceInfo& device : {Phone(), Radeon(), Nvidia(86)}) {
    GemmCall call(device, 16384, 16384, 4096);
    call.type = device.has_double ? kDouble : kSingle;
    const Figures figures =
        Database(device, false).Find(call.type)->front().figures;
    const double seconds =
        1.0 * call.m * call.n * call.k *
        figures.MultiplyAddSeconds(&Figures::vector_mflops, call.type) /
        device.compute_units;
    ASSERT_GT(seconds, 0.5) << device.name;
    const auto kernels = call.Kernels();
    EXPECT_LE(seconds / std::count(kernels.begin(), kernels.end(), "GemmTiled"),
              0.25)
        << device.name;
  }
}

TEST(GpuPlanTest, DoublesTakeTheTileThatFillsHopperEvenly) {
  for (const auto& [side, tile] : {std::pair(512, "-DTILE_M=64 -DTILE_N=32 "),
                                   {640, "-DTILE_M=64 -DTILE_N=64 "},
                                   {1024, "-DTILE_M=128 -DTILE_N=64 "},
                                   {4096, "-DTILE_M=128 -DTILE_N=128 "}}) {
    GemmCall call(Nvidia(90), side, side, side);
    call.type = kDouble;
    ASSERT_THAT(call.Kernels(), ElementsAre("GemmMma"));
    EXPECT_THAT(call.Planned().launches().back().Describe(), HasSubstr(tile));
  }
}

TEST(GpuPlanTest, MiddlingHalfProductsTakeSmallTilesOnHopper) {
  for (const auto& [side, tile] : {std::pair(384, "-DTILE_M=64 -DTILE_N=32 "),
                                   {1024, "-DTILE_M=128 -DTILE_N=64 "},
                                   {1536, "gemm/hopper/narrow"}}) {
    GemmCall call(Nvidia(90), side, side, side);
    call.type = kHalf;
    ASSERT_EQ(call.Kernels().size(), 1);
    EXPECT_THAT(call.Planned().launches().back().Describe(), HasSubstr(tile));
  }
}

TEST(GpuPlanTest, HalfIsSplitAlongKOnlyWhereThatPays) {
  GemmCall call(Nvidia(90), 256, 256, 2048);
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  call.m = call.n = 128;
  call.k = call.b.ld = 65536;
  EXPECT_THAT(call.Kernels(), ElementsAre(_, "ReduceSplitK"));
}

TEST(GpuPlanTest, HopperTakesTheTileThatFillsIt) {
  for (const auto& [m, n, tile] : {std::tuple(4096, 4096, "256 -DTILE_N=128"),
                                   {3072, 3072, "192 -DTILE_N=128"},
                                   {1936, 3072, "176 -DTILE_N=256"},
                                   {2048, 2048, "256 -DTILE_N=128"},
                                   {2304, 1408, "192 -DTILE_N=128"},
                                   {14336, 16, "128 -DTILE_N=64"}}) {
    GemmCall call(Nvidia(90), m, n, 4096);
    call.type = kHalf;
    EXPECT_THAT(call.Planned().launches().back().Describe(),
                ContainsRegex(std::string("GemmNarrow.*TILE_M=") + tile));
  }
}

TEST(GpuPlanTest, SmallHalfProductsAreNotWorthACopy) {
  GemmCall call(Nvidia(90), 384, 384, 384);
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  call.a.offset = 1;
  ASSERT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  EXPECT_THAT(call.Planned().launches().front().Describe(),
              HasSubstr("-DALIGNMENT=2"));
}

TEST(GpuPlanTest, SmallSkinnyAndShallowHalfProductsAreNotWorthACopy) {
  for (const auto& [m, n, k] : {std::tuple(385, 385, 385),

                                {20001, 64, 4000},
                                {5001, 3001, 15}}) {
    GemmCall call(Nvidia(90), m, n, k);
    call.type = kHalf;
    EXPECT_THAT(call.Planned().launches().front().Describe(),
                HasSubstr("-DALIGNMENT=2"));
  }
}

TEST(GpuPlanTest, DeepStagesAreNotWorthACopyOfATinyProduct) {
  GemmCall call(Nvidia(90), 44, 61, 519);
  call.device.name = "NVIDIA H100 80GB HBM3";
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmMma"));
}

TEST(GpuPlanTest, HalvesAreCopiedByWordsOnlyIfEveryLineStartsAtOne) {
  GemmCall even(Nvidia(90), 17404, 4, 41468);
  even.type = kHalf;
  const auto by_words = HasSubstr("-DALIGNMENT=4");
  EXPECT_THAT(even.Planned().launches().front().Describe(), by_words);
  for (const auto operand : {&GemmCall::a, &GemmCall::b}) {
    for (const auto field : {&MatrixArgument::offset, &MatrixArgument::ld}) {
      GemmCall odd = even;
      ++(odd.*operand.*field);
      const Plan plan = odd.Planned();
      for (const Launch& launch : plan.launches()) {
        EXPECT_THAT(launch.Describe(), Not(by_words));
      }
    }
  }
}

TEST(GpuPlanTest, HalvesAtWordsAreReadOnceForAHundredColumns) {
  GemmCall call(Nvidia(90), 33022, 98, 20786);
  call.device.name = "NVIDIA H200";
  call.type = kHalf;
  EXPECT_THAT(call.Planned().launches().front().Describe(),
              ContainsRegex("-DTILE_N=128 .*-DALIGNMENT=4"));
}

TEST(GpuPlanTest, SkinnyProductsTakeNarrowTilesAndFillTheDeviceAlongK) {
  for (const auto& [type, m, n, tile] :
       {std::tuple(kSingle, 12000, 13, "64 -DTILE_N=16 "),
        {kSingle, 12000, 25, "64 -DTILE_N=32 "},
        {kSingle, 25, 12000, "32 -DTILE_N=64 "},
        {kDouble, 3000, 13, "64 -DTILE_N=16 "},
        {kDouble, 25, 3000, "32 -DTILE_N=64 "}}) {
    GemmCall call(Nvidia(90), m, n, 20000);
    call.device.name = "NVIDIA H200";
    call.type = type;
    EXPECT_THAT(call.Kernels(), ElementsAre(_, "ReduceSplitK"));
    EXPECT_THAT(call.Planned().launches().front().Describe(),
                HasSubstr(std::string("-DTILE_M=") + tile));
  }
}

TEST(GpuPlanTest, FewColumnsOrRowsTakeOneLaunchUnlessKIsLong) {
  DeviceInfo device = Nvidia(90);
  device.name = "NVIDIA H200";
  for (const DataType type : {kSingle, kDouble}) {
    for (const auto& [m, n] : {std::pair(4001, 2), {3, 2000}}) {
      GemmCall call(device, m, n, 1300);
      call.type = type;
      EXPECT_THAT(call.Kernels(), ElementsAre("GemmThin"));
      // The offsets in a tile would pass 32 bits.
      call.b.ld = size_t{1} << 25;
      EXPECT_THAT(call.Kernels(), Not(Contains("GemmThin")));
    }
  }
  EXPECT_THAT(GemmCall(device, 1200, 2, 40000).Kernels(),
              ElementsAre("GemmThin", "ReduceSplitK"));
}

TEST(GpuPlanTest, SmallSkinnyHalvesTakeDeepStagesAndOneLaunch) {
  GemmCall call(Nvidia(90), 2560, 32, 2560);
  call.device.name = "NVIDIA H200";
  call.type = kHalf;
  ASSERT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  EXPECT_THAT(call.Planned().launches().front().Describe(),
              HasSubstr("-DTILE_K=128 "));
}

// One small work-group would leave most of a unit idle, and splitting a large
// operand into pieces would take longer than so few columns do.
TEST(GpuPlanTest, SkinnyFloatsGiveEachUnitSeveralTasksInPlace) {
  for (const auto& [m, n, k] :
       {std::tuple(44, 2308, 1395), {4083, 62, 13133}, {25, 17013, 13455}}) {
    GemmCall call(Nvidia(90), m, n, k);
    call.device.name = "NVIDIA H200";
    EXPECT_THAT(call.Kernels(), ElementsAre("GemmTiled", "ReduceSplitK"));
    EXPECT_GT(call.Planned().launches().front().grid().groups,
              1.5 * call.device.compute_units);
  }
}

TEST(GpuPlanTest, HalfFallsBackToPlainerTensorCoresFirst) {
  for (const auto& [capability, stages] :
       {std::pair(90, "STAGES=3"), {86, "STAGES=2"}}) {
    GemmCall call(Nvidia(capability), 2048, 2048, 2048);
    call.type = kHalf;
    call.level = 1;
    EXPECT_THAT(call.Planned().launches().back().Describe(), HasSubstr(stages));
  }
}

TEST(GpuPlanTest, HalfIsCopiedOnlyIfTmaCannotReadIt) {
  GemmCall call(Nvidia(90), 2048, 2048, 2048);
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmNarrow"));
  call.b.offset = 1;
  EXPECT_THAT(call.Kernels(), ElementsAre("AlignColumns", "GemmNarrow"));
  call.a.offset = 1;
  EXPECT_THAT(call.Kernels(), ElementsAre("AlignColumns", "GemmNarrow"));
}

TEST(GpuPlanTest, StrictMathAndShallowProductsAreNotSplit) {
  GemmCall call(Nvidia(90), 2048, 2048, 2048);
  call.strict_math = true;
  EXPECT_THAT(call.Kernels(), Contains("GemmTiled"));
  call.device = Nvidia(80);
  EXPECT_THAT(call.Kernels(), Contains("GemmTiled"));
  for (const int capability : {80, 90}) {
    EXPECT_THAT(GemmCall(Nvidia(capability), 2048, 2048, 63).Kernels(),
                ElementsAre(AnyOf("GemmDirect", "GemmTiled")));
  }
}

TEST(GpuPlanTest, SmallAndSkinnyProblemsAreDirect) {
  EXPECT_THAT(GemmCall(Radeon(), 8, 8, 8).Kernels(), ElementsAre("GemmDots"));
  EXPECT_THAT(GemmCall(Radeon(), 64, 64, 64).Kernels(),
              ElementsAre("GemmDirect"));
  EXPECT_THAT(GemmCall(Radeon(), 100000, 4, 4096).Kernels(),
              ElementsAre("GemmDirect"));
  EXPECT_THAT(GemmCall(Radeon(), 24, 24, 65536).Kernels(),
              ElementsAre("GemmDirect", "ReduceSplitK"));
}

}  // namespace
}  // namespace clblast::internal
