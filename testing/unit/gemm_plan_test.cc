// What holds for GEMM's plans on every device: arguments, limits and settings.

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

#include "absl/numeric/int128.h"
#include "gmock/gmock.h"
#include "testing/unit/gemm_call.h"

namespace clblast::internal {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::IsEmpty;
using ::testing::Not;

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
