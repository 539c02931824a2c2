// GEMM with the parameters that users get.

#include <cmath>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/log_capture.h"
#include "testing/harness/sweep.h"
#include "testing/trials/plain_gemm.h"
#include "testing/trials/trials.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class GemmSizesTest : public ::testing::TestWithParam<Precision> {};

TEST_P(GemmSizesTest, Large) {
  Sweep(TryGemm, GetParam(), Mode::kIntegers, {300, 512, 641});
}

TEST_P(GemmSizesTest, SkinnyAndDeep) {
  const TrialFunction try_one_long_side = [](Trial& t) {
    t.Stretch(t.Choose({0, 1, 2}), 5000 + t.Below(100));
    TryGemm(t);
  };
  Sweep(try_one_long_side, GetParam(), Mode::kIntegers, {1, 2, 16, 33});
}

INSTANTIATE_TEST_SUITE_P(All, GemmSizesTest, ::testing::ValuesIn(kPrecisions),
                         NameOfPrecision);

TEST(GemmTest, ZeroAlphaReadsNeitherInput) {
  PlainGemm gemm(1, 1, 1);
  gemm.a = Upload<float>({NAN});
  gemm.c = Upload<float>({5});
  gemm.alpha = 0;
  gemm.beta = 1;
  cl::Event event;
  ASSERT_EQ(gemm.Run(Device().queue, &event()), StatusCode::kSuccess);
  event.wait();
  EXPECT_THAT(Download<float>(gemm.c), ElementsAre(5));
}

TEST(GemmTest, OperandsMayShareABuffer) {
  const cl::Buffer all = Upload<float>({1, 2, 3, 4, NAN, NAN, NAN, NAN});
  ASSERT_EQ(
      Gemm(Layout::kRowMajor, Transpose::kNo, Transpose::kNo, 2, 2, 2, 1.0f,
           all(), 0, 2, all(), 0, 2, 0.0f, all(), 4, 2, &Device().queue()),
      StatusCode::kSuccess);
  EXPECT_THAT(Download<float>(all), ElementsAre(1, 2, 3, 4, 7, 10, 15, 22));
}

TEST(GemmTest, RefusesABufferOfAnotherContext) {
  PlainGemm gemm(2, 2, 2);
  gemm.b = Upload(std::vector<float>(4), cl::Context(Device().device));
  EXPECT_EQ(gemm.Run(), StatusCode::kInvalidMatrixB);
  EXPECT_EQ(GetLastErrorMessage(),
            "Gemm: b_buffer belongs to another context than the queue");
}

TEST(GemmTest, ExplainsAnErrorWithItsNumbers) {
  PlainGemm gemm(3, 4, 5);
  gemm.c = Upload(std::vector<float>(11));
  EXPECT_EQ(gemm.Run(), StatusCode::kInsufficientMemoryC);
  EXPECT_EQ(GetLastErrorMessage(),
            "Gemm: c_buffer holds 11 elements, but must hold 12: 12 after an "
            "offset of 0");
}

class TempBufferTest : public ::testing::Test {
 protected:
  // A variant that packs, on every device.
  ScopedOverride tiled_{"Xgemm", Precision::kSingle,
                        PortableParameters("Xgemm", Precision::kSingle)};
  ScopedOverride never_direct_ = ForceDirectGemm(Precision::kSingle, false);
  PlainGemm gemm_{70, 50, 90};
};

TEST_F(TempBufferTest, OfTheStatedSizeIsUsedWhateverItHolds) {
  const Bytes garbage(gemm_.TempBufferSize(), 0xff);
  gemm_.temp = Upload(garbage);
  const LogCapture log;
  ASSERT_EQ(gemm_.Run(), StatusCode::kSuccess);
  EXPECT_FALSE(log.fell_back());
  EXPECT_THAT(Download<float>(gemm_.c), Each(90));
  EXPECT_TRUE(Download<unsigned char>(gemm_.temp) != garbage);
}

TEST_F(TempBufferTest, OneByteSmallerIsRefused) {
  const size_t bytes = gemm_.TempBufferSize();
  gemm_.temp = Upload(Bytes(bytes - 1));
  EXPECT_EQ(gemm_.Run(), StatusCode::kInsufficientMemoryTemp);
  EXPECT_THAT(GetLastErrorMessage(), HasSubstr(std::to_string(bytes)));
  EXPECT_THAT(Download<float>(gemm_.c), Each(0));
}

TEST_F(TempBufferTest, OfAnySizeWillDoIfNoneIsNeeded) {
  const ScopedOverride direct = ForceDirectGemm(Precision::kSingle, true);
  EXPECT_EQ(gemm_.TempBufferSize(), 0);
  gemm_.temp = Upload(Bytes(1));
  const LogCapture log;
  ASSERT_EQ(gemm_.Run(), StatusCode::kSuccess);
  EXPECT_THAT(log.text(), Not(HasSubstr("scratch")));
  EXPECT_THAT(Download<float>(gemm_.c), Each(90));
}

}  // namespace
}  // namespace clblast::testing
