// Small inputs that OpenCL BLAS libraries have been seen to get wrong. The
// sweeps cover most of these kinds for every routine: outputs and inputs that
// must not be read, infinities, ties, tight bands, huge increments, held queues
// and exact buffers. Here are the plain cases, and the kinds that random data
// cannot reach.

#include <cfloat>
#include <cmath>
#include <limits>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/api_call.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr Layout kCol = Layout::kColMajor;
constexpr Transpose kNo = Transpose::kNo;
constexpr Triangle kLower = Triangle::kLower;
constexpr Diagonal kNonUnit = Diagonal::kNonUnit;
constexpr StatusCode kOk = StatusCode::kSuccess;

cl_command_queue* Queue() { return &Device().queue(); }

TEST(KnownFaultsTest, GemvWithZeroBetaIgnoresNanInY) {
  const cl::Buffer a = Upload<float>({1, 0, 0, 1}), x = Upload<float>({1, 2}),
                   y = Upload<float>({NAN, NAN});
  ASSERT_EQ(Gemv(kCol, kNo, 2, 2, 1.0f, a(), 0, 2, x(), 0, 1, 0.0f, y(), 0, 1,
                 Queue()),
            kOk);
  EXPECT_THAT(Download<float>(y), ElementsAre(1, 2));
}

TEST(KnownFaultsTest, TrmvKeepsAnInfinityOutOfTheAbsentTriangle) {
  const cl::Buffer a = Upload<float>({1, 1, 0, 1}),
                   x = Upload<float>({1, INFINITY});
  ASSERT_EQ(Trmv<float>(kCol, kLower, kNo, kNonUnit, 2, a(), 0, 2, x(), 0, 1,
                        Queue()),
            kOk);
  EXPECT_THAT(Download<float>(x), ElementsAre(1, INFINITY));
}

TEST(KnownFaultsTest, GbmvTakesALoneDiagonal) {
  const cl::Buffer a = Upload<float>({2, 3}), x = Upload<float>({1, 1}),
                   y = Upload<float>({0, 0});
  ASSERT_EQ(Gbmv(kCol, kNo, 2, 2, 0, 0, 1.0f, a(), 0, 1, x(), 0, 1, 0.0f, y(),
                 0, 1, Queue()),
            kOk);
  EXPECT_THAT(Download<float>(y), ElementsAre(2, 3));
}

TEST(KnownFaultsTest, GemvRefusesAnIncrementThatWrapsRound) {
  const cl::Buffer a = Upload<float>({1, 0, 0, 1}), x = Upload<float>({1, 2}),
                   y = Upload<float>({7, 8});
  EXPECT_EQ(Gemv(kCol, kNo, 2, 2, 1.0f, a(), 0, 2, x(), 1, SIZE_MAX, 0.0f, y(),
                 0, 1, Queue()),
            StatusCode::kInsufficientMemoryX);
  EXPECT_THAT(Download<float>(y), ElementsAre(7, 8));
}

TEST(KnownFaultsTest, TrsvTakesABufferThatEndsWithItsLastElement) {
  const cl::Buffer a = Upload<float>({2, 1, 0, 4}),
                   x = Upload<float>({2, 9, 9});
  ASSERT_EQ(Trsv<float>(kCol, kLower, kNo, kNonUnit, 2, a(), 0, 2, x(), 0, 2,
                        Queue()),
            kOk);
  EXPECT_THAT(Download<float>(x), ElementsAre(1, 9, 2));
}

TEST(KnownFaultsTest, SyrkIsRightWithAnOblongTileInRegisters) {
  if (Device().info.max_group_size < 256) GTEST_SKIP() << "needs groups of 256";
  const ScopedOverride tile(
      "Xgemm", Precision::kSingle,
      ParseParameters(
          "GEMMK=1 KREG=8 KWG=1 KWI=1 MDIMA=32 MDIMC=32 MWG=64 NDIMB=8 NDIMC=8 "
          "NWG=128 SA=0 SB=0 STRM=0 STRN=0 VWM=2 VWN=4"));
  const ScopedOverride never_direct =
      ForceDirectGemm(Precision::kSingle, false);
  constexpr size_t kN = 129;
  const PlainGemm ones(kN, kN, 3);
  ASSERT_EQ(Syrk(kCol, kLower, kNo, kN, 3, 1.0f, ones.a(), 0, kN, 0.0f,
                 ones.c(), 0, kN, Queue()),
            kOk);
  const std::vector<float> c = Download<float>(ones.c);
  for (size_t i = 0; i < c.size(); ++i) {
    ASSERT_EQ(c[i], i % kN >= i / kN ? 3 : 0) << i;
  }
}

TEST(KnownFaultsTest, ScalByZeroKeepsNan) {
  const cl::Buffer x = Upload<float>({NAN, INFINITY, 2});
  ASSERT_EQ(Scal(3, 0.0f, x(), 0, 1, Queue()), kOk);
  EXPECT_THAT(Download<float>(x),
              ElementsAre(::testing::IsNan(), ::testing::IsNan(), 0));
}

TEST(KnownFaultsTest, HadMayWriteOverAnInput) {
  const cl::Buffer x = Upload<float>({1, 2, 3});
  ASSERT_EQ(Had(3, 2.0f, x(), 0, 1, x(), 0, 1, 1.0f, x(), 0, 1, Queue()), kOk);
  EXPECT_THAT(Download<float>(x), ElementsAre(3, 10, 21));
}

TEST(KnownFaultsTest, GemmBatchedTakesOverlappingColumns) {
  // A slides a window of two over its buffer.
  const cl::Buffer a = Upload<float>({1, 2, 3, 4}),
                   b = Upload<float>({1, 10, 100}), c = Upload<float>({0, 0});
  const float one = 1, zero = 0;
  const size_t offset = 0;
  ASSERT_EQ(GemmBatched(kCol, kNo, kNo, 2, 1, 3, &one, a(), &offset, 1, b(),
                        &offset, 0, &zero, c(), &offset, 2, 1, Queue()),
            kOk);
  EXPECT_THAT(Download<float>(c), ElementsAre(321, 432));
}

TEST(KnownFaultsTest, HostArraysAreFreeOnceTheCallReturns) {
  const cl::Buffer x = Upload<float>({1, 2}), y = Upload<float>({0, 0});
  cl::UserEvent gate(Device().context);
  const std::vector<cl::Event> gates = {gate};
  Device().queue.enqueueBarrierWithWaitList(&gates);
  std::vector<float> alphas = {3, 4};
  std::vector<size_t> offsets = {0, 1};
  EXPECT_EQ(AxpyBatched(1, alphas.data(), x(), offsets.data(), 1, y(),
                        offsets.data(), 1, 2, Queue()),
            kOk);
  alphas.assign(2, 0);
  offsets.assign(2, 0);
  gate.setStatus(CL_COMPLETE);
  EXPECT_THAT(Download<float>(y), ElementsAre(3, 8));
  EXPECT_EQ(AxpyBatched<float>(1, nullptr, x(), offsets.data(), 1, y(),
                               offsets.data(), 1, 2, Queue()),
            StatusCode::kInvalidValue);
  EXPECT_EQ(AxpyBatched(1, alphas.data(), x(), nullptr, 1, y(), offsets.data(),
                        1, 2, Queue()),
            StatusCode::kInvalidValue);
}

// ---- Values near the ends of the range.

template <typename T, typename Real = T>
Real NormOf(const std::vector<T>& values) {
  const cl::Buffer x = Upload(values), norm = Upload<Real>({0});
  EXPECT_EQ(Nrm2<T>(values.size(), norm(), 0, x(), 0, 1, Queue()), kOk);
  return Download<Real>(norm)[0];
}

TEST(KnownFaultsTest, Nrm2NeitherOverflowsNorUnderflows) {
  EXPECT_FLOAT_EQ(NormOf<float>({3e20f, 4e20f}), 5e20f);
  EXPECT_FLOAT_EQ(NormOf<float>({3e-30f, 4e-30f}), 5e-30f);
  EXPECT_EQ(HalfToFloat(NormOf<half>({FloatToHalf(30000), FloatToHalf(40000)})),
            HalfToFloat(FloatToHalf(50000)));
  // Every size, so that the two values also fall on both sides of each
  // threshold.
  for (int exponent = -124; exponent < 125; ++exponent) {
    const float unit = std::ldexp(1.0f, exponent);
    ASSERT_FLOAT_EQ(NormOf<float>({0.75f * unit, -unit}), 1.25f * unit);
    ASSERT_FLOAT_EQ((NormOf<Float2, float>({{3 * unit, 4 * unit}})), 5 * unit);
  }
  for (int exponent = -1020; exponent < 1020 && Device().info.has_double;
       ++exponent) {
    const double unit = std::ldexp(1.0, exponent);
    ASSERT_DOUBLE_EQ(NormOf<double>({0.75 * unit, -unit}), 1.25 * unit);
    ASSERT_DOUBLE_EQ((NormOf<Double2, double>({{3 * unit, 4 * unit}})),
                     5 * unit);
  }
  EXPECT_FLOAT_EQ(NormOf(std::vector<float>(1 << 20, 0x1p100f)), 0x1p110f);
  EXPECT_EQ(NormOf<float>({1, INFINITY}), INFINITY);
  EXPECT_TRUE(std::isnan(NormOf<float>({1e-30f, NAN, 1e30f})));
  EXPECT_TRUE(std::isnan(NormOf<float>({1e-30f, NAN})));
}

TEST(KnownFaultsTest, ComplexDivisionNeitherOverflowsNorUnderflows) {
  for (const float unit : {0x1p100f, 0x1p-100f}) {
    const cl::Buffer a = Upload<Float2>({{unit, unit}});
    const cl::Buffer x = Upload<Float2>({{0, 2 * unit}, {0, 2 * unit}});
    ASSERT_EQ(Trsv<Float2>(kCol, kLower, kNo, kNonUnit, 1, a(), 0, 1, x(), 0, 1,
                           Queue()),
              kOk);
    ASSERT_EQ(Trsm(kCol, Side::kLeft, kLower, kNo, kNonUnit, 1, 1, Float2(1),
                   a(), 0, 1, x(), 1, 1, Queue()),
              kOk);
    EXPECT_THAT(Download<Float2>(x), Each(Float2(1, 1)));
  }
}

// The results of Amax, Amin, Max and Min.
template <typename T>
std::vector<unsigned> PositionsIn(const std::vector<T>& values) {
  const cl::Buffer x = Upload(values),
                   positions = Upload<unsigned>({9, 9, 9, 9});
  size_t offset = 0;
  for (auto* routine : {Amax<T>, Amin<T>, Max<T>, Min<T>}) {
    EXPECT_EQ(routine(values.size(), positions(), offset++, x(), 0, 1, Queue(),
                      nullptr),
              kOk);
  }
  return Download<unsigned>(positions);
}

TEST(KnownFaultsTest, TheFirstOfEqualsWins) {
  EXPECT_THAT(PositionsIn<float>({0, 5, 5}), ElementsAre(1, 0, 1, 0));
  EXPECT_THAT(PositionsIn<float>({1, -5, 5, -1}), ElementsAre(1, 0, 2, 1));
  EXPECT_THAT(PositionsIn(std::vector<float>(200000, 2)), Each(0));
}

TEST(KnownFaultsTest, PositionsAreFoundOverTheWholeRange) {
  EXPECT_THAT(PositionsIn<float>({-INFINITY, -INFINITY}), Each(0));
  EXPECT_THAT(PositionsIn<float>({INFINITY, FLT_MAX}), ElementsAre(0, 1, 0, 1));
  EXPECT_THAT(PositionsIn<Float2>({{3e30f, 0}, {-1e30f, 1e30f}}),
              ElementsAre(0, 1, 0, 1));
  if (!Device().info.has_double) return;
  EXPECT_THAT(PositionsIn<double>({3e40, 1e40}), ElementsAre(0, 1, 0, 1));
  EXPECT_THAT(PositionsIn<double>({-1e-60, -3e-60}), ElementsAre(1, 0, 0, 1));
  EXPECT_THAT(PositionsIn<Double2>({{0, 3e300}, {1e300, 0}}),
              ElementsAre(0, 1, 0, 1));
}

TEST(KnownFaultsTest, ANanWinsOnlyIfItComesFirst) {
  EXPECT_THAT(PositionsIn<float>({2, NAN, 3, 1}), ElementsAre(2, 3, 2, 3));
  EXPECT_THAT(PositionsIn<float>({NAN, INFINITY, 0}), Each(0));
}

// ---- Half is summed in float. In half, a sum of ones would stop at 2048.

class HalfSumsTest : public ::testing::Test {
 protected:
  static constexpr size_t kN = 4096;
  static constexpr half kOne = 0x3c00;
  static constexpr half kZero = 0;

  float Result(size_t index = 0) const {
    return HalfToFloat(Download<half>(out_)[index]);
  }

  const cl::Buffer ones_ = Upload(std::vector<half>(kN * kN, kOne));
  const cl::Buffer out_ = Upload(std::vector<half>(kN, kOne));
};

// Each expects the call to succeed, and to leave kN in the last element.
#define EXPECT_SUM(call, last)                                          \
  do {                                                                  \
    Device().queue.enqueueFillBuffer(out_, kOne, 0, kN * sizeof(half)); \
    EXPECT_EQ(call, kOk);                                               \
    EXPECT_EQ(Result(last), kN);                                        \
  } while (false)

TEST_F(HalfSumsTest, Level1) {
  EXPECT_SUM(Dot<half>(kN, out_(), 0, ones_(), 0, 1, ones_(), 0, 1, Queue()),
             0);
  EXPECT_SUM(Sum<half>(kN, out_(), 0, ones_(), 0, 1, Queue()), 0);
  EXPECT_SUM(Asum<half>(kN, out_(), 0, ones_(), 0, 1, Queue()), 0);
  EXPECT_SUM(Nrm2<half>(kN * kN, out_(), 0, ones_(), 0, 1, Queue()), 0);
}

TEST_F(HalfSumsTest, Level2) {
  cl_mem a = ones_(), y = out_();
  EXPECT_SUM(
      Gemv(kCol, kNo, 1, kN, kOne, a, 0, 1, a, 0, 1, kZero, y, 0, 1, Queue()),
      0);
  EXPECT_SUM(Gemv(kCol, Transpose::kYes, kN, 1, kOne, a, 0, kN, a, 0, 1, kZero,
                  y, 0, 1, Queue()),
             0);
  EXPECT_SUM(Gbmv(kCol, kNo, 1, kN, 0, kN - 1, kOne, a, 0, kN, a, 0, 1, kZero,
                  y, 0, 1, Queue()),
             0);
  EXPECT_SUM(
      Symv(kCol, kLower, kN, kOne, a, 0, kN, a, 0, 1, kZero, y, 0, 1, Queue()),
      kN - 1);
  EXPECT_SUM(Sbmv(kCol, kLower, kN, kN - 1, kOne, a, 0, kN, a, 0, 1, kZero, y,
                  0, 1, Queue()),
             kN - 1);
  EXPECT_SUM(
      Spmv(kCol, kLower, kN, kOne, a, 0, a, 0, 1, kZero, y, 0, 1, Queue()),
      kN - 1);
  EXPECT_SUM(
      Trmv<half>(kCol, kLower, kNo, kNonUnit, kN, a, 0, kN, y, 0, 1, Queue()),
      kN - 1);
  EXPECT_SUM(Tbmv<half>(kCol, kLower, kNo, kNonUnit, kN, kN - 1, a, 0, kN, y, 0,
                        1, Queue()),
             kN - 1);
  EXPECT_SUM(
      Tpmv<half>(kCol, kLower, kNo, kNonUnit, kN, a, 0, y, 0, 1, Queue()),
      kN - 1);
}

TEST_F(HalfSumsTest, Level3) {
  cl_mem a = ones_(), c = out_();
  const size_t offset = 0;
  EXPECT_SUM(Gemm(kCol, kNo, kNo, 1, 1, kN, kOne, a, 0, 1, a, 0, kN, kZero, c,
                  0, 1, Queue()),
             0);
  EXPECT_SUM(Symm(kCol, Side::kLeft, kLower, kN, 1, kOne, a, 0, kN, a, 0, kN,
                  kZero, c, 0, kN, Queue()),
             kN - 1);
  EXPECT_SUM(
      Syrk(kCol, kLower, kNo, 1, kN, kOne, a, 0, 1, kZero, c, 0, 1, Queue()),
      0);
  EXPECT_SUM(Syr2k(kCol, kLower, kNo, 1, kN / 2, kOne, a, 0, 1, a, 0, 1, kZero,
                   c, 0, 1, Queue()),
             0);
  EXPECT_SUM(Trmm(kCol, Side::kLeft, kLower, kNo, kNonUnit, kN, 1, kOne, a, 0,
                  kN, c, 0, kN, Queue()),
             kN - 1);
  EXPECT_SUM(GemmBatched(kCol, kNo, kNo, 1, 1, kN, &kOne, a, &offset, 1, a,
                         &offset, kN, &kZero, c, &offset, 1, 1, Queue()),
             0);
  EXPECT_SUM(GemmStridedBatched(kCol, kNo, kNo, 1, 1, kN, kOne, a, 0, 1, 0, a,
                                0, kN, 0, kZero, c, 0, 1, 1, 1, Queue()),
             0);
  EXPECT_SUM(Convgemm<half>(KernelMode::kConvolution, kN, 1, 1, 1, 1, 0, 0, 1,
                            1, 1, 1, 1, 1, a, 0, a, 0, c, 0, Queue()),
             0);
  // 4095 taps lie on the first pixel, which has a 1 already.
  EXPECT_SUM(Col2im<half>(KernelMode::kConvolution, 1, 1, 1, 63, 65, 62, 64, 1,
                          1, 1, 1, a, 0, c, 0, Queue()),
             0);
}

}  // namespace
}  // namespace clblast::testing
