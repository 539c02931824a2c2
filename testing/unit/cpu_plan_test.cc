// Which kernels a CPU takes for level 3, and how its cores share them.

#include <utility>

#include "gmock/gmock.h"
#include "testing/unit/gemm_call.h"

namespace clblast::internal {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

TEST(CpuPlanTest, ACpusAccumulatorsFillThreeQuartersOfItsRegisters) {
  // Six columns of two vectors, or with Arm's 32 registers of four.
  for (const auto& [device, tile] :
       {std::pair(Cpu(16), "-DTILE_M=8 -DTILE_N=6 "),
        {ArmCpu(), "-DTILE_M=16 -DTILE_N=6 "}}) {
    EXPECT_THAT(GemmCall(device, 2048, 2048, 2048)
                    .Planned()
                    .launches()
                    .back()
                    .Describe(),
                HasSubstr(tile));
  }
}

TEST(CpuPlanTest, CoresHalveATriangleOnlyForFewColumns) {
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

TEST(CpuPlanTest, ACpuStreamsBIfCIsOneTileTall) {
  EXPECT_THAT(GemmCall(Cpu(64), 20, 5000, 3000).Kernels(),
              ElementsAre("GemmCpuDirect"));
  EXPECT_THAT(GemmCall(Cpu(64), 65, 5000, 1000).Kernels(),
              ElementsAre("GemmCpu"));
}

TEST(CpuPlanTest, ACpuPacksOnlyWhereThatPays) {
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

TEST(CpuPlanTest, OnlyCoresWithSeveralLongTasksShareACounter) {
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

TEST(CpuPlanTest, ACpusDirectKernelTakesOnlyNumbersOf32Bits) {
  GemmCall call(Cpu(32), 40, 50, 60);
  call.b.offset = (size_t{1} << 31) - 1;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmCpuDirect"));
  ++call.b.offset;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmCpu"));
  call.b.offset = 0;
  call.c.ld = size_t{1} << 31;
  EXPECT_THAT(call.Kernels(), ElementsAre("GemmCpu"));
}

}  // namespace
}  // namespace clblast::internal
