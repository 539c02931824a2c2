#include <cstdint>
#include <string>
#include <tuple>
#include <vector>

#include "absl/numeric/int128.h"
#include "clblast/database/database.h"
#include "clblast/database/shipped.h"
#include "clblast/routines/routines.h"
#include "gmock/gmock.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

constexpr BufferArgument kLargeBuffer = {nullptr, size_t{1} << 50};

// A column-major call whose arguments a test can change.
struct GemmCall {
  GemmCall(DeviceInfo on, size_t rows, size_t columns, size_t depth)
      : device(std::move(on)), m(rows), n(columns), k(depth) {}

  absl::Status PlanInto(Plan& plan) const {
    Database database(device, strict_math);
    for (const Entry& entry : ShippedEntries(device)) {
      EXPECT_EQ(database.Apply(entry), absl::OkStatus());
    }
    const auto ladder = database.Find(type);
    const auto typed = [&](MatrixArgument matrix) {
      matrix.buffer.type = type;
      return matrix;
    };
    return PlanGemm({device, (*ladder)[level], plan}, layout, Transpose::kNo,
                    Transpose::kNo, m, n, k, alpha, typed(a), typed(b), beta,
                    typed(c));
  }

  Plan Planned() const {
    Plan plan(device.ScratchLimit());
    EXPECT_EQ(PlanInto(plan), absl::OkStatus());
    return plan;
  }

  StatusCode Status() const {
    Plan plan(device.ScratchLimit());
    const absl::Status status = PlanInto(plan);
    EXPECT_EQ(plan.launches().empty(), !status.ok());
    return CodeOf(status);
  }

  std::vector<std::string> Kernels() const {
    const Plan plan = Planned();
    std::vector<std::string> kernels;
    for (const Launch& launch : plan.launches()) {
      kernels.emplace_back(launch.kernel());
    }
    return kernels;
  }

  DeviceInfo device;
  size_t m, n, k;
  DataType type = kSingle;
  bool strict_math = false;
  size_t level = 0;
  Layout layout = Layout::kColMajor;
  Scalar alpha = 1;
  Scalar beta = 0;
  MatrixArgument a = {kLargeBuffer, 0, m};
  MatrixArgument b = {kLargeBuffer, 0, k};
  MatrixArgument c = {kLargeBuffer, 0, m};
};

TEST(GemmPlanTest, LargeProblemsTakeTheDevicesFastestVariant) {
  EXPECT_THAT(GemmCall(Cpu(32), 2048, 2048, 2048).Kernels(),
              ElementsAre("GemmCpu"));
  EXPECT_THAT(GemmCall(Radeon(), 8192, 8192, 8192).Kernels(),
              ElementsAre("CopyMatrix", "GemmTiled"));
  EXPECT_THAT(GemmCall(Radeon(), 8191, 8192, 8192).Kernels(),
              ElementsAre("CopyMatrix", "CopyMatrix", "GemmTiled"));
  EXPECT_THAT(GemmCall(Nvidia(86), 2048, 2048, 2048).Kernels(),
              Contains("GemmTiled"));
  EXPECT_THAT(GemmCall(Nvidia(90), 2048, 2048, 2048).Kernels(),
              ElementsAre("SplitOperands", "GemmSplit"));
}

TEST(GemmPlanTest, EachPrecisionTakesTheTensorCoresThatTheDeviceHas) {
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

TEST(GemmPlanTest, HalfTakesTheMatrixCoresOfEveryMake) {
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
                ::testing::HasSubstr(program));
  }
}

TEST(GemmPlanTest, MiddlingProductsAreReadInPlace) {
  GemmCall call(Nvidia(86), 1001, 1003, 999);
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmTiled"));
  // Unless the offsets in a tile would pass 32 bits.
  call.b.ld = size_t{1} << 25;
  const Plan plan = call.Planned();
  for (const Launch& launch : plan.launches()) {
    EXPECT_THAT(launch.Describe(), Not(::testing::HasSubstr("in_place")));
  }
}

TEST(GemmPlanTest, AUsersTileGivesWayOnlyIfItSaysSo) {
  const DeviceInfo device = Nvidia(86);
  Database database(device, /*strict_math=*/false);
  const Setting usual = database.Retrieve("Xgemm", kSingle)->setting;
  ParameterMap values(usual.begin(), usual.end());
  std::swap(values["MWG"], values["NWG"]);
  const auto reads_in_place = [&] {
    EXPECT_EQ(database.Apply({"Xgemm", kSingle, values, ""}), absl::OkStatus());
    const GemmCall call(device, 1001, 1003, 999);
    Plan plan(device.ScratchLimit());
    EXPECT_EQ(
        PlanGemm({device, database.Find(kSingle)->front(), plan}, call.layout,
                 Transpose::kNo, Transpose::kNo, call.m, call.n, call.k,
                 call.alpha, call.a, call.b, call.beta, call.c),
        absl::OkStatus());
    return plan.launches().size() == 1;
  };
  EXPECT_TRUE(reads_in_place());
  values.erase("GIVES_WAY");
  EXPECT_FALSE(reads_in_place());
}

TEST(GemmPlanTest, AMaliDoesWithoutLocalMemoryInLargeProducts) {
  const Plan plan = GemmCall(Mobile(Vendor::kArm), 1024, 1024, 256).Planned();
  EXPECT_EQ(plan.launches().back().grid().group_size, 64);
  EXPECT_THAT(plan.launches().back().Describe(),
              ::testing::HasSubstr("-DSTAGE_A=0 -DSTAGE_B=0"));
}

TEST(GemmPlanTest, LongProductsOnAGpuAreCutIntoShortLaunches) {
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

TEST(GemmPlanTest, DoublesTakeTheTileThatFillsHopperEvenly) {
  for (const auto& [side, tile] : {std::pair(512, "-DTILE_M=64 -DTILE_N=32 "),
                                   {640, "-DTILE_M=64 -DTILE_N=64 "},
                                   {1024, "-DTILE_M=128 -DTILE_N=64 "},
                                   {4096, "-DTILE_M=128 -DTILE_N=128 "}}) {
    GemmCall call(Nvidia(90), side, side, side);
    call.type = kDouble;
    ASSERT_THAT(call.Kernels(), ElementsAre("GemmMma"));
    EXPECT_THAT(call.Planned().launches().back().Describe(),
                ::testing::HasSubstr(tile));
  }
}

TEST(GemmPlanTest, MiddlingHalfProductsTakeSmallTilesOnHopper) {
  for (const auto& [side, tile] : {std::pair(384, "-DTILE_M=64 -DTILE_N=32 "),
                                   {1024, "-DTILE_M=128 -DTILE_N=64 "},
                                   {1536, "gemm/hopper/narrow"}}) {
    GemmCall call(Nvidia(90), side, side, side);
    call.type = kHalf;
    ASSERT_EQ(call.Kernels().size(), 1);
    EXPECT_THAT(call.Planned().launches().back().Describe(),
                ::testing::HasSubstr(tile));
  }
}

TEST(GemmPlanTest, ACpusAccumulatorsFillThreeQuartersOfItsRegisters) {
  // Six columns of two vectors, or with Arm's 32 registers of four.
  for (const auto& [device, tile] :
       {std::pair(Cpu(16), "-DTILE_M=8 -DTILE_N=6 "),
        {ArmCpu(), "-DTILE_M=16 -DTILE_N=6 "}}) {
    EXPECT_THAT(GemmCall(device, 2048, 2048, 2048)
                    .Planned()
                    .launches()
                    .back()
                    .Describe(),
                ::testing::HasSubstr(tile));
  }
}

TEST(GemmPlanTest, CoresHalveATriangleOnlyForFewColumns) {
  DeviceInfo device = Cpu(64);
  device.compute_units = 16;
  MatrixArgument matrix = {kLargeBuffer, 0, 2048};
  matrix.buffer.type = kSingle;
  for (const auto& [columns, launches] : {std::pair(1024, 1), {16, 3}}) {
    Plan plan(device.ScratchLimit());
    ASSERT_EQ(
        PlanTrsm({device, Database(device, false).Find(kSingle)->front(), plan},
                 Layout::kColMajor, Side::kLeft, Triangle::kLower,
                 Transpose::kNo, Diagonal::kNonUnit, 2048, columns, 1, matrix,
                 matrix),
        absl::OkStatus());
    EXPECT_EQ(plan.launches().size(), launches) << columns;
  }
}

TEST(GemmPlanTest, ACpuStreamsBIfCIsOneTileTall) {
  EXPECT_THAT(GemmCall(Cpu(64), 20, 5000, 3000).Kernels(),
              ElementsAre("GemmCpuDirect"));
  EXPECT_THAT(GemmCall(Cpu(64), 65, 5000, 1000).Kernels(),
              ElementsAre("GemmCpu"));
}

TEST(GemmPlanTest, HalfIsSplitAlongKOnlyWhereThatPays) {
  GemmCall call(Nvidia(90), 256, 256, 2048);
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  call.m = call.n = 128;
  call.k = call.b.ld = 65536;
  EXPECT_THAT(call.Kernels(), ElementsAre(::testing::_, "ReduceSplitK"));
}

TEST(GemmPlanTest, HopperTakesTheTileThatFillsIt) {
  for (const auto& [m, n, tile] : {std::tuple(4096, 4096, "256 -DTILE_N=128"),
                                   {3072, 3072, "192 -DTILE_N=128"},
                                   {1936, 3072, "176 -DTILE_N=256"},
                                   {2048, 2048, "256 -DTILE_N=128"},
                                   {2304, 1408, "192 -DTILE_N=128"},
                                   {14336, 16, "128 -DTILE_N=64"}}) {
    GemmCall call(Nvidia(90), m, n, 4096);
    call.type = kHalf;
    EXPECT_THAT(
        call.Planned().launches().back().Describe(),
        ::testing::ContainsRegex(std::string("GemmNarrow.*TILE_M=") + tile));
  }
}

TEST(GemmPlanTest, SmallHalfProductsAreNotWorthACopy) {
  GemmCall call(Nvidia(90), 384, 384, 384);
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  call.a.offset = 1;
  ASSERT_THAT(call.Kernels(), ElementsAre("GemmMma"));
  EXPECT_THAT(call.Planned().launches().front().Describe(),
              ::testing::HasSubstr("-DALIGNMENT=2"));
}

TEST(GemmPlanTest, SmallSkinnyAndShallowHalfProductsAreNotWorthACopy) {
  for (const auto& [m, n, k] :
       {std::tuple(385, 385, 385), {20001, 64, 4000}, {5001, 3001, 15}}) {
    GemmCall call(Nvidia(90), m, n, k);
    call.type = kHalf;
    EXPECT_THAT(call.Planned().launches().front().Describe(),
                ::testing::HasSubstr("-DALIGNMENT=2"));
  }
}

TEST(GemmPlanTest, HalvesAreCopiedByWordsOnlyIfEveryLineStartsAtOne) {
  GemmCall even(Nvidia(90), 17404, 4, 41468);
  even.type = kHalf;
  const auto by_words = ::testing::HasSubstr("-DALIGNMENT=4");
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

TEST(GemmPlanTest, SkinnyProductsTakeNarrowTilesAndFillTheDeviceAlongK) {
  for (const auto& [type, m, n, tile] :
       {std::tuple(kSingle, 12000, 3, "64 -DTILE_N=16 "),
        {kSingle, 12000, 25, "64 -DTILE_N=32 "},
        {kSingle, 25, 12000, "32 -DTILE_N=64 "},
        {kDouble, 3000, 3, "64 -DTILE_N=16 "},
        {kDouble, 25, 3000, "32 -DTILE_N=64 "}}) {
    GemmCall call(Nvidia(90), m, n, 20000);
    call.device.name = "NVIDIA H200";
    call.type = type;
    EXPECT_THAT(call.Kernels(), ElementsAre(::testing::_, "ReduceSplitK"));
    EXPECT_THAT(call.Planned().launches().front().Describe(),
                ::testing::HasSubstr(std::string("-DTILE_M=") + tile));
  }
}

// One small work-group would leave most of a unit idle, and splitting a large
// operand into pieces would take longer than so few columns do.
TEST(GemmPlanTest, SkinnyFloatsGiveEachUnitSeveralTasksInPlace) {
  for (const auto& [m, n, k] :
       {std::tuple(44, 2308, 1395), {4083, 62, 13133}, {25, 17013, 13455}}) {
    GemmCall call(Nvidia(90), m, n, k);
    call.device.name = "NVIDIA H200";
    EXPECT_THAT(call.Kernels(), ElementsAre("GemmTiled", "ReduceSplitK"));
    EXPECT_GT(call.Planned().launches().front().grid().groups,
              1.5 * call.device.compute_units);
  }
}

TEST(GemmPlanTest, HalfFallsBackToPlainerTensorCoresFirst) {
  for (const auto& [capability, stages] :
       {std::pair(90, "STAGES=3"), {86, "STAGES=2"}}) {
    GemmCall call(Nvidia(capability), 2048, 2048, 2048);
    call.type = kHalf;
    call.level = 1;
    EXPECT_THAT(call.Planned().launches().back().Describe(),
                ::testing::HasSubstr(stages));
  }
}

TEST(GemmPlanTest, HalfIsCopiedOnlyIfTmaCannotReadIt) {
  GemmCall call(Nvidia(90), 2048, 2048, 2048);
  call.type = kHalf;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmNarrow"));
  call.b.offset = 1;
  EXPECT_THAT(call.Kernels(), ElementsAre("AlignColumns", "GemmNarrow"));
  call.a.offset = 1;
  EXPECT_THAT(call.Kernels(), ElementsAre("AlignColumns", "GemmNarrow"));
}

TEST(GemmPlanTest, KernelsDivideExactlyByReciprocals) {
  constexpr Index kMost = 0xffffffff;
  for (const Index divisor : {Index{1}, Index{2}, Index{3}, Index{641},
                              Index{65537}, kGiB, kMost - 1, kMost}) {
    const absl::uint128 reciprocal =
        static_cast<std::uint64_t>(Reciprocal(divisor));
    const Index multiple = kMost / divisor * divisor;
    for (const Index n :
         {Index{0}, divisor - 1, divisor, multiple - 1, multiple, kMost}) {
      EXPECT_EQ(absl::Uint128High64(reciprocal * (n + 1)), n / divisor)
          << n << " / " << divisor;
    }
  }
}

TEST(GemmPlanTest, StrictMathAndShallowProductsAreNotSplit) {
  GemmCall call(Nvidia(90), 2048, 2048, 2048);
  call.strict_math = true;
  EXPECT_THAT(call.Kernels(), Contains("GemmTiled"));
  call.device = Nvidia(80);
  EXPECT_THAT(call.Kernels(), Contains("GemmTiled"));
  for (const int capability : {80, 90}) {
    EXPECT_THAT(GemmCall(Nvidia(capability), 2048, 2048, 63).Kernels(),
                ElementsAre(::testing::AnyOf("GemmDirect", "GemmTiled")));
  }
}

TEST(GemmPlanTest, SmallAndSkinnyProblemsAreDirect) {
  EXPECT_THAT(GemmCall(Radeon(), 8, 8, 8).Kernels(), ElementsAre("GemmDots"));
  EXPECT_THAT(GemmCall(Radeon(), 64, 64, 64).Kernels(),
              ElementsAre("GemmDirect"));
  EXPECT_THAT(GemmCall(Radeon(), 100000, 4, 4096).Kernels(),
              ElementsAre("GemmDirect"));
  EXPECT_THAT(GemmCall(Radeon(), 24, 24, 65536).Kernels(),
              ElementsAre("GemmDirect", "ReduceSplitK"));
}

TEST(GemmPlanTest, ACpuPacksOnlyWhereThatPays) {
  EXPECT_THAT(GemmCall(Cpu(32), 40, 50, 60).Kernels(),
              ElementsAre("GemmCpuDirect"));
  EXPECT_THAT(GemmCall(Cpu(32), 40, 1, 60).Kernels(),
              ElementsAre("GemmCpuDirect"));
  EXPECT_THAT(GemmCall(Cpu(32), 6, 1000, 1000).Kernels(),
              ElementsAre("GemmCpuDirect"));
  // A would leave the cache between its readings.
  EXPECT_THAT(GemmCall(Cpu(32), 1000, 12, 1000).Kernels(),
              ElementsAre("GemmCpu"));
  // As a product with one row, it would use one lane.
  EXPECT_THAT(GemmCall(Cpu(32), 1, 1000, 1000).Kernels(),
              ElementsAre("MatvecCpu"));
}

TEST(GemmPlanTest, OnlyCoresWithSeveralLongTasksShareACounter) {
  const DeviceInfo cpu = Cpu(32);
  const Plan large = GemmCall(cpu, 1000, 1000, 1000).Planned();
  EXPECT_EQ(large.launches()[0].grid().groups, cpu.compute_units);
  EXPECT_THAT(large.table(), ElementsAre(0));

  // The direct kernel does not take an alpha of zero.
  GemmCall small(cpu, 40, 50, 60);
  small.alpha = 0;
  EXPECT_THAT(small.Kernels(), ElementsAre("GemmCpu"));
  EXPECT_THAT(small.Planned().table(), IsEmpty());
}

TEST(GemmPlanTest, ACpusDirectKernelTakesOnlyNumbersOf32Bits) {
  GemmCall call(Cpu(32), 40, 50, 60);
  call.b.offset = (size_t{1} << 31) - 1;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmCpuDirect"));
  ++call.b.offset;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmCpu"));
  call.b.offset = 0;
  call.c.ld = size_t{1} << 31;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmCpu"));
}

TEST(GemmPlanTest, ZeroAlphaNeedsNoScratch) {
  for (const DeviceInfo& device : AllDevices()) {
    GemmCall call(device, 300, 300, 100000);
    call.alpha = 0;
    EXPECT_EQ(call.Planned().launches().size(), 1);
    EXPECT_EQ(call.Planned().scratch_bytes(), 0);
    call.beta = 1;
    EXPECT_THAT(call.Kernels(), IsEmpty());
  }
}

TEST(GemmPlanTest, StaysWithinEveryDevicesLimits) {
  const std::vector<std::array<size_t, 3>> shapes = {
      {1, 1, 1},          {400, 400, 1100000},
      {512, 8, 500000},   {30000, 30000, 30000},
      {3000000000, 1, 2}, {1, 1, 3000000000}};
  for (const DeviceInfo& device : AllDevices()) {
    for (DataType type : kBlasTypes) {
      for (const auto& [m, n, k] : shapes) {
        GemmCall call(device, m, n, k);
        call.type = type;
        for (call.level = 0; call.level < ParameterLadder().size();
             ++call.level) {
          const Plan plan = call.Planned();
          ASSERT_THAT(plan.launches(), Not(IsEmpty()));
          ASSERT_LE(plan.scratch_bytes(), device.ScratchLimit());
          for (const Launch& launch : plan.launches()) {
            ASSERT_LE(launch.grid().group_size, device.max_group_size)
                << launch.Describe();
            ASSERT_LE(launch.grid().groups * launch.grid().group_size,
                      Grid::kMaxWorkItems)
                << launch.Describe();
          }
        }
      }
    }
  }
}

TEST(GemmPlanTest, ChecksSizesAndThenEachOperandInOrder) {
  GemmCall call(Radeon(), 4, 5, 6);
  call.c.buffer.bytes = 79;
  EXPECT_EQ(call.Status(), StatusCode::kInsufficientMemoryC);
  call.c.buffer.fault = "is null";
  EXPECT_EQ(call.Status(), StatusCode::kInvalidMatrixC);
  call.c.ld = 3;
  EXPECT_EQ(call.Status(), StatusCode::kInvalidLeadDimC);
  call.b.buffer.bytes = 119;
  EXPECT_EQ(call.Status(), StatusCode::kInsufficientMemoryB);
  call.a.buffer.fault = "is null";
  EXPECT_EQ(call.Status(), StatusCode::kInvalidMatrixA);
  call.k = 0;
  EXPECT_EQ(call.Status(), StatusCode::kInvalidDimension);
}

TEST(GemmPlanTest, RefusesALayoutThatIsNone) {
  GemmCall call(Radeon(), 4, 4, 4);
  call.layout = static_cast<Layout>(0);
  EXPECT_EQ(call.Status(), StatusCode::kInvalidValue);
}

TEST(GemmPlanTest, AStrideThatIsNeverTakenMayBeHuge) {
  GemmCall call(Radeon(), 4, 1, 4);
  call.c.ld = ~size_t{0};
  EXPECT_EQ(call.Status(), StatusCode::kSuccess);
}

}  // namespace
}  // namespace clblast::internal
