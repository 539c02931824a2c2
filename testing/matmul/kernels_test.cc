// Each GEMM kernel of the device with Matmul's types and epilogue, on random
// shapes, strides and batches. MATMUL_SEED chooses other draws.

#include <cstdlib>
#include <ostream>
#include <string>
#include <vector>

#include "clblast/kernels/gemm/matmul.h"
#include "testing/matmul/only_kernel.h"
#include "testing/matmul/product.h"
#include "testing/routines/gpu_forms.h"

namespace clblast::testing {
namespace {

struct Case {
  const char* name;
  Type a, b, d;
  bool is_fused;
};

void PrintTo(const Case& one, std::ostream* stream) { *stream << one.name; }

// The same program for every draw, but not the same broadcasts.
void Fuse(Product& product, std::mt19937& random) {
  const bool is_exact = product.d_type == Type::kInt32;
  const auto term = [&](Type type) {
    return Term{is_exact ? Type::kInt32 : type,
                static_cast<unsigned>(random() % 16),
                DrawArrangement(/*is_input=*/true, random)};
  };
  product.beta = is_exact ? 1 : -0.5;
  product.c = term(product.d_type);
  product.c_is_d = random() % 2 == 0;
  product.bias = term(Type::kBfloat16);
  product.activation = is_exact ? Activation::kRelu : Activation::kSilu;
  if (is_exact) return;
  product.alpha = 0.25;
  product.row_scale = term(Type::kFloat);
  product.column_scale = term(Type::kHalf);
}

class MatmulKernelsTest : public ::testing::TestWithParam<Case> {
 protected:
  static void TryKernel(std::mt19937& random) {
    const auto& [name, a, b, d, is_fused] = GetParam();
    const bool is_slow = IsSimulated();
    const auto run = [&, fuses = is_fused](Product product) {
      if (fuses) Fuse(product, random);
      // A result with no stride of 1 would be one more program.
      if (!fuses) {
        product.d = {kByColumns.order, 1, product.d.padding, product.d.offset};
      }
      ASSERT_TRUE(IsRight(product));
    };
    for (int draw = 0; draw < (is_slow ? 4 : 12) && !HasFailure(); ++draw) {
      run(DrawProduct(a, b, d, is_slow ? 40 : 300, random));
    }
    // Whole tiles, edges beside them, a few columns, and split-K.
    const std::size_t side = is_slow ? 32 : 256;
    for (const Product::Shape shape : {Product::Shape{side, side / 2, 256},
                                       {side + 8, side / 2 + 3, 256},
                                       {side + side / 2, side + 16, 256},
                                       {side + 1, 1, 768},
                                       {side - 1, 7, 256},
                                       {5, 3, 40 * side}}) {
      Product product = {a, b, d, shape};
      product.has_whole_numbers = d != Type::kInt32;
      run(product);
    }
  }
};

TEST_P(MatmulKernelsTest, AreRight) {
  const char* seed = std::getenv("MATMUL_SEED");
  std::seed_seq seeds(seed,
                      seed == nullptr ? seed : seed + std::string(seed).size());
  std::mt19937 random(seeds);
  const auto row = [](Type type) {
    return internal::DataType(static_cast<int>(type) - 1);
  };
  InEachForm([&] {
    const internal::DeviceInfo& info =
        internal::FindDevice(Device().device()).value()->info;
    const internal::DataType type =
        internal::CommonType(info, row(GetParam().a), row(GetParam().b),
                             row(GetParam().d), /*may_round=*/false);
    for (const internal::GemmKernelPtr& kernel : KernelsFor(type)) {
      const OnlyKernel only(type, kernel);
      TryKernel(random);
    }
  });
}

constexpr Case kCases[] = {
    {"FusedBlocks", Type::kQ4_K, Type::kBfloat16, Type::kBfloat16, true}};
INSTANTIATE_TEST_SUITE_P(All, MatmulKernelsTest, ::testing::ValuesIn(kCases),
                         ::testing::PrintToStringParamName());

constexpr Case kMoreCases[] = {
    {"FusedIntegers", Type::kInt8, Type::kInt8, Type::kInt32, true},
    {"FusedFloats", Type::kFloat, Type::kFloat, Type::kHalf, true},
    {"FusedHalves", Type::kHalf, Type::kHalf, Type::kFloat, true},
    {"FusedE4M3", Type::kE4M3, Type::kE4M3, Type::kBfloat16, true},
    {"Bfloat16", Type::kBfloat16, Type::kBfloat16, Type::kBfloat16, false},
    {"E5M2", Type::kE5M2, Type::kE5M2, Type::kFloat, false},
    {"Int8", Type::kInt8, Type::kInt8, Type::kFloat, false},
    {"Int8ByHalves", Type::kInt8, Type::kHalf, Type::kHalf, false},
    {"BlocksOnTheRight", Type::kHalf, Type::kQ4_0, Type::kHalf, false}};
INSTANTIATE_TEST_SUITE_P(Exhaustive, MatmulKernelsTest,
                         ::testing::ValuesIn(kMoreCases),
                         ::testing::PrintToStringParamName());

// Each type has lines of its own length and alignment in local memory. The
// tiles take turns.
TEST(DecodingMatrixCoresTest, TakeEveryBlockType) {
  std::vector<internal::GemmKernelPtr> kernels;
  for (const internal::GemmKernelPtr& kernel : KernelsFor(internal::kHalf)) {
    const internal::GemmVariant::Traits& traits = kernel->variant().traits;
    if (traits.decodes && traits.rate != &internal::Figures::vector_mflops) {
      kernels.push_back(kernel);
    }
  }
  if (kernels.empty()) GTEST_SKIP() << "no matrix instructions";
  std::size_t turn = 0;
  for (const internal::DataType type : internal::kDataTypes) {
    if (!type.has_blocks()) continue;
    const OnlyKernel only(internal::kHalf, kernels[turn++ % kernels.size()]);
    const std::size_t k = 1024 + type->block_length;
    EXPECT_TRUE(IsRight({static_cast<Type>(type.row() + 1),
                         Type::kHalf,
                         Type::kFloat,
                         {141, 270, k}}))
        << type->name;
  }
}

}  // namespace
}  // namespace clblast::testing
