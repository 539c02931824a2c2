// What Matmul launches on made-up devices, and within which limits.

#include <random>
#include <string>
#include <vector>

#include "clblast/database/database.h"
#include "clblast/routines/matmul.h"
#include "gmock/gmock.h"
#include "testing/unit/made_up_devices.h"

namespace clblast::internal {
namespace {

using ::testing::ElementsAre;

// In a buffer of its own, which is large enough for anything.
TensorArgument Matrix(int number, const char* type, std::size_t rows,
                      std::size_t columns, bool by_rows) {
  static char handles[3];
  const auto handle = reinterpret_cast<cl_mem>(&handles[number]);
  const BufferArgument buffer = {handle, std::size_t{1} << 60, nullptr,
                                 DataType::Named(type).value_or(kInt32)};
  const Index size = by_rows ? columns : rows;
  return {buffer,
          handle,
          0,
          0,
          {rows, columns, 1, 1},
          {by_rows ? size : 1, by_rows ? 1 : size}};
}

// Both factors run along k.
MatmulArguments Product(const char* a, const char* b, const char* d,
                        std::size_t m, std::size_t n, std::size_t k) {
  return {Matrix(0, a, m, k, true), Matrix(1, b, k, n, false),
          Matrix(2, d, m, n, false)};
}

Plan Planned(const DeviceInfo& device, const Database& database,
             const MatmulArguments& arguments, int level = 0) {
  Plan plan(device.ScratchLimit());
  const auto ladder = database.Find(TypeForMatmul(device, arguments));
  EXPECT_EQ(PlanMatmul({device, (*ladder)[level], plan}, arguments),
            absl::OkStatus());
  return plan;
}

std::vector<std::string> Programs(const DeviceInfo& device,
                                  const MatmulArguments& arguments) {
  const Plan plan =
      Planned(device, Database(device, /*strict_math=*/false), arguments);
  std::vector<std::string> names;
  for (const Launch& launch : plan.launches()) {
    // The sum of split-K is a part of the product.
    if (launch.kernel() != std::string("ReduceSplitK")) {
      names.emplace_back(launch.program().source->name);
    }
  }
  return names;
}

// A Mali allows a kernel with many registers less than its largest group.
TEST(MatmulPlanTest, NoLaunchHasALargerGroupThanSuitsTheDevice) {
  const DeviceInfo mali = Mobile(Vendor::kArm);
  for (const std::size_t k : {256, 1 << 20}) {
    const Plan plan = Planned(mali, Database(mali, /*strict_math=*/false),
                              Product("Q4_K", "bfloat16", "half", 64, 512, k));
    ASSERT_GT(plan.launches().size(), 1);
    for (const Launch& launch : plan.launches()) {
      EXPECT_LE(launch.grid().group_size, 64) << launch.Describe();
    }
  }
}

TEST(MatmulPlanTest, WeightsAreReadInPlaceForAFewTokens) {
  const MatmulArguments one =
      Product("Q4_K", "single", "single", 14336, 1, 4096);
  EXPECT_THAT(Programs(Radeon(), one), ElementsAre("gemm/portable/skinny"));
  EXPECT_THAT(Programs(Cpu(32), one), ElementsAre("gemm/cpu/skinny"));
  const MatmulArguments some = Product("Q4_K", "half", "half", 14336, 16, 4096);
  EXPECT_THAT(Programs(Nvidia(90), some),
              ElementsAre("gemm/matrix_core/mma_f16"));
  EXPECT_THAT(Programs(Amd("gfx1100"), some),
              ElementsAre("gemm/matrix_core/wmma_gfx11"));
}

TEST(MatmulPlanTest, HopperDecodesForHundredsOfTokensAndConvertsForThousands) {
  const auto programs = [](std::size_t tokens) {
    return Programs(Nvidia(90),
                    Product("Q4_K", "half", "half", 14336, tokens, 4096));
  };
  for (const std::size_t tokens : {48, 100, 512}) {
    EXPECT_THAT(programs(tokens),
                ElementsAre("gemm/hopper/quantised", "gemm/hopper/quantised"));
  }
  EXPECT_THAT(programs(8192), ElementsAre(::testing::_, "gemm/hopper/narrow"));
}

TEST(MatmulPlanTest, HopperTakesEachNarrowTypeInOneLaunch) {
  for (const char* type : {"bfloat16", "E4M3", "E5M2", "int8"}) {
    MatmulArguments arguments =
        Product(type, type, "bfloat16", 4096, 4096, 4096);
    arguments.activation = Activation::kGelu;
    EXPECT_THAT(Programs(Nvidia(90), arguments),
                ElementsAre("gemm/hopper/narrow"))
        << type;
  }
  EXPECT_THAT(
      Programs(Nvidia(90), Product("int8", "int8", "int32", 4096, 4096, 4096)),
      ElementsAre("gemm/hopper/narrow"));
}

TEST(MatmulPlanTest, FloatsAreRoundedOnlyByLeave) {
  MatmulArguments arguments =
      Product("Q4_0", "single", "single", 4096, 4096, 4096);
  EXPECT_EQ(TypeForMatmul(Nvidia(86), arguments), kSingle);
  arguments.may_round = true;
  EXPECT_EQ(TypeForMatmul(Nvidia(86), arguments), kBfloat16);
  EXPECT_EQ(TypeForMatmul(Cpu(32), arguments), kSingle);
}

TEST(MatmulPlanTest, EntriesThatShareTheWeightsAreOneProduct) {
  MatmulArguments arguments =
      Product("Q4_0", "single", "single", 4096, 1, 4096);
  for (TensorArgument* tokens : {&arguments.b, &arguments.d}) {
    tokens->sizes[2] = tokens->sizes[3] = 2;
    tokens->strides[2] = 4096;
    tokens->strides[3] = 2 * 4096;
  }
  const DeviceInfo device = Cpu(64);
  const Plan plan =
      Planned(device, Database(device, /*strict_math=*/false), arguments);
  ASSERT_EQ(plan.launches().size(), 1);
  EXPECT_THAT(plan.launches()[0].Describe(),
              ::testing::HasSubstr("-DCOLUMNS=4"));
}

TEST(MatmulPlanTest, KeepsToEveryDevicesLimitsAtAnySize) {
  const char* weights[] = {"single", "half", "bfloat16", "E5M2",
                           "int8",   "Q4_0", "Q6_K"};
  std::mt19937 random;
  for (const DeviceInfo& device : AllDevices()) {
    const Database database(device, /*strict_math=*/false);
    for (int draw = 0; draw < 300; ++draw) {
      // Up to 2^36 multiply-adds, and 2^28 along any one side.
      const int k_bits = random() % 21, m_bits = random() % (29 - k_bits),
                n_bits = random() % (29 - k_bits - m_bits);
      const auto side = [&](int bits) {
        return 1 + random() % (std::size_t{1} << bits);
      };
      MatmulArguments arguments = Product(
          weights[random() % 7], weights[random() % 5], weights[random() % 3],
          side(m_bits), side(n_bits), 256 * side(k_bits));
      if (random() % 2 == 0) arguments.activation = Activation::kRelu;
      const Plan plan = Planned(device, database, arguments, random() % 4);
      ASSERT_FALSE(plan.launches().empty());
      ASSERT_LE(plan.scratch_bytes(), device.ScratchLimit()) << device.name;
      for (const Launch& launch : plan.launches()) {
        const auto [groups, group_size] = launch.grid();
        ASSERT_LE(group_size, device.max_group_size) << launch.Describe();
        ASSERT_LE(groups * group_size, Grid::kMaxWorkItems)
            << launch.Describe();
        ASSERT_LE(launch.ArgumentBytes(), device.max_argument_bytes)
            << launch.Describe();
      }
    }
  }
}

}  // namespace
}  // namespace clblast::internal
