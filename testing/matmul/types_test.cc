// Every pair of types. Each is a program or two, so these tests keep to a few
// shapes.

#include <algorithm>
#include <cmath>
#include <string>
#include <tuple>
#include <vector>

#include "absl/strings/str_cat.h"
#include "testing/harness/scoped_device_info.h"
#include "testing/matmul/only_kernel.h"
#include "testing/matmul/product.h"
#include "testing/routines/gpu_forms.h"

namespace clblast::testing {
namespace {

using ::testing::Combine;
using ::testing::Values;
using ::testing::ValuesIn;

std::vector<Type> FactorTypes() {
  std::vector<Type> types(std::begin(kPlainTypes), std::end(kPlainTypes));
  types.insert(types.end(), std::begin(kBlockTypes), std::end(kBlockTypes));
  return types;
}

std::string NameOfType(const ::testing::TestParamInfo<Type>& test) {
  return FormatOf(test.param).name;
}

// Weights of any type, and tokens of a plain one.
using Pair = std::tuple<Type, Type>;
class MatmulPairsTest : public ::testing::TestWithParam<Pair> {};

TEST_P(MatmulPairsTest, AreRightEitherWayRound) {
  const auto [weights, other] = GetParam();
  // Past a multiple of every tile's depth.
  const std::size_t k =
      HasBlocks(weights) ? 512 + FormatOf(weights).length : 531;
  for (const std::size_t tokens : {3, 150}) {
    Product left = {weights, other, Type::kFloat, {131, tokens, k}};
    left.a.offset = left.b.offset = left.d.offset = left.d.padding = 1;
    EXPECT_TRUE(IsRight(left));
    Product right = {other, weights, Type::kFloat, {tokens, 131, k}};
    right.d = kByRows;
    EXPECT_TRUE(IsRight(right));
  }
}

std::string NameOfPair(const ::testing::TestParamInfo<Pair>& test) {
  const auto [weights, other] = test.param;
  return absl::StrCat(FormatOf(weights).name, "_", FormatOf(other).name);
}

INSTANTIATE_TEST_SUITE_P(Common, MatmulPairsTest,
                         Combine(ValuesIn(FactorTypes()), Values(Type::kHalf)),
                         NameOfPair);
INSTANTIATE_TEST_SUITE_P(Exhaustive, MatmulPairsTest,
                         Combine(ValuesIn(FactorTypes()),
                                 ValuesIn(kPlainTypes)),
                         NameOfPair);

class MatmulTypesTest : public ::testing::TestWithParam<Type> {};

TEST_P(MatmulTypesTest, IsDecodedInPlaceForOneToken) {
  const Type token = GetParam() == Type::kFloat ? Type::kHalf : Type::kFloat;
  InEachForm([&] {
    const std::vector<internal::GemmKernelPtr> all =
        KernelsFor(internal::kSingle);
    const OnlyKernel only(
        internal::kSingle,
        *std::find_if(all.begin(), all.end(), [](const auto& kernel) {
          return kernel->variant().traits.decodes;
        }));
    EXPECT_TRUE(IsRight(
        {GetParam(), token, Type::kFloat, {IsSimulated() ? 9U : 261U, 1, 1280}},
        "-DDECODED"));
  });
}

INSTANTIATE_TEST_SUITE_P(All, MatmulTypesTest, ValuesIn(FactorTypes()),
                         NameOfType);

TEST(MatmulResultsTest, MayBeHalfOrBfloat16) {
  for (const Type d : {Type::kHalf, Type::kBfloat16}) {
    for (const Type factors : {Type::kFloat, Type::kBfloat16}) {
      Product product = {factors, factors, d, {131, 70, 100}};
      product.beta = -0.5;
      product.c_is_d = true;
      EXPECT_TRUE(IsRight(product));
    }
  }
}

TEST(MatmulResultsTest, MayBeDoubleOrComplex) {
  for (const Type type :
       {Type::kDouble, Type::kComplexFloat, Type::kComplexDouble}) {
    if (type != Type::kComplexFloat && !Device().info.has_double) continue;
    Product product = {type, type, type, {67, 35, 41}};
    product.alpha = IsComplexType(type) ? Complex(0.5, -2) : 3;
    EXPECT_TRUE(IsRight(product));
    product.a.reversed = 3;
    product.beta = IsComplexType(type) ? Complex(1, 1) : -1;
    product.c = {type, 0b11};
    product.row_scale = product.bias = {type, 0b01};
    if (!IsComplexType(type)) product.activation = Activation::kGelu;
    EXPECT_TRUE(IsRight(product));
  }
}

TEST(MatmulResultsTest, AreExactInInt32) {
  for (const std::size_t k : {100, 1024, 1025, 5000}) {
    Product product = {Type::kInt8, Type::kInt8, Type::kInt32, {67, 35, k}};
    EXPECT_TRUE(IsRight(product));
    product.beta = 1;
    product.c_is_d = true;
    product.bias = {Type::kInt32, 0b01};
    product.activation = Activation::kRelu;
    EXPECT_TRUE(IsRight(product));
  }
}

// Floats would lose the odd ones among these terms.
TEST(MatmulResultsTest, ReachTheEndOfInt32) {
  constexpr std::size_t kK = 131071, kSide = 20;
  std::vector<cl_char> factor(kSide * (kK + 1), -128);
  for (std::size_t i = 0; i < kSide; ++i) factor[i * (kK + 1) + 77777] = 1;
  const cl::Buffer both = Upload(factor),
                   d = Upload(std::vector<cl_int>(kSide * kSide));
  Operand a = Operand::RowMajor(both(), Type::kInt8, kSide, kK);
  a.row_stride = kK + 1;
  ASSERT_EQ(Matmul(a, a.Transposed(),
                   Operand::RowMajor(d(), Type::kInt32, kSide, kSide), {},
                   &Device().queue()),
            StatusCode::kSuccess);
  EXPECT_EQ(Download<cl_int>(d),
            std::vector<cl_int>(kSide * kSide, (kK - 1) * 128 * 128 + 1));
}

TEST(MatmulRoundingTest, IsOnlyByLeave) {
  for (const bool allows : {false, true}) {
    for (const Type weights : {Type::kQ4_0, Type::kHalf}) {
      Product product = {weights, Type::kFloat, Type::kFloat, {512, 150, 256}};
      product.allow_rounding = allows;
      EXPECT_TRUE(IsRight(product));
    }
  }
}

TEST(MatmulBlocksTest, WithANanScaleSpoilOnlyTheirOwnRow) {
  for (const std::size_t tokens : {3, 150}) {
    std::mt19937 random;
    HostTensor weights(Type::kQ4_0, {131, 544, 1, 1}, kByRows),
        x(Type::kHalf, {544, tokens, 1, 1}, kByColumns),
        y(Type::kFloat, {131, tokens, 1, 1}, kByColumns);
    weights.Draw(random);
    x.Draw(random);
    for (const std::size_t row : {7, 130}) {
      WriteElement(Type::kHalf, NAN, weights.Address({row, 512}));
    }
    ASSERT_EQ(
        Matmul(weights.Upload(), x.Upload(), y.Upload(), {}, &Device().queue()),
        StatusCode::kSuccess);
    ASSERT_TRUE(y.Download());
    y.ForEach([&](const Sizes& place) {
      ASSERT_EQ(std::isnan(y.At(place).real()),
                place[0] == 7 || place[0] == 130)
          << place[0];
    });
  }
}

// Conversions then go in chunks, and along k in layers.
TEST(MatmulScratchTest, MayBeSmall) {
  const ScopedDeviceInfo info;
  info->max_buffer_bytes = 96 * internal::kKiB;
  Product product = {Type::kQ4_K, Type::kHalf, Type::kHalf, {150, 140, 2048}};
  product.bias = {Type::kFloat, 0b11};
  product.a_batch = product.d_batch = {2, 1};
  EXPECT_TRUE(IsRight(product));
  product = {Type::kInt8, Type::kInt8, Type::kInt32, {150, 140, 2500}};
  product.a.step = product.b.step = 2;
  EXPECT_TRUE(IsRight(product, "pack/"));
}

}  // namespace
}  // namespace clblast::testing
