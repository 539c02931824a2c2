// The corners of Rotg and Rotmg. The sweeps compare ordinary inputs with
// OpenBLAS.

#include <cmath>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/device.h"

namespace clblast::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::FloatEq;

// Returns r, z, c and s.
std::vector<float> RotgOf(float a, float b) {
  const cl::Buffer all = Upload<float>({a, b, NAN, NAN});
  EXPECT_EQ(
      Rotg<float>(all(), 0, all(), 1, all(), 2, all(), 3, &Device().queue()),
      StatusCode::kSuccess);
  return Download<float>(all);
}

TEST(RotgTest, Zeros) {
  EXPECT_THAT(RotgOf(0, 0), ElementsAre(0, 0, 1, 0));
  EXPECT_THAT(RotgOf(-2, 0), ElementsAre(-2, 0, 1, 0));
  EXPECT_THAT(RotgOf(0, -2), ElementsAre(-2, 1, 0, 1));
}

TEST(RotgTest, NeitherOverflowsNorUnderflows) {
  for (const float unit : {1e30f, 1e-30f}) {
    EXPECT_THAT(RotgOf(4 * unit, -3 * unit),
                ElementsAre(FloatEq(5 * unit), FloatEq(-0.6f), FloatEq(0.8f),
                            FloatEq(-0.6f)));
  }
}

constexpr float kUntouched = 77;

// Returns d1, d2, x, y, the flag, h11, h21, h12 and h22.
std::vector<float> RotmgOf(float d1, float d2, float x, float y) {
  std::vector<float> values = {d1, d2, x, y};
  values.resize(9, kUntouched);
  const cl::Buffer all = Upload(values);
  EXPECT_EQ(Rotmg<float>(all(), 0, all(), 1, all(), 2, all(), 3, all(), 4,
                         &Device().queue()),
            StatusCode::kSuccess);
  return Download<float>(all);
}

TEST(RotmgTest, WithNothingToZeroItOnlySetsTheFlag) {
  EXPECT_THAT(RotmgOf(2, 3, 4, 0),
              ElementsAre(2, 3, 4, 0, -2, kUntouched, kUntouched, kUntouched,
                          kUntouched));
}

TEST(RotmgTest, WithNoRotationEverythingIsZero) {
  EXPECT_THAT(RotmgOf(-1, 3, 4, 5), ElementsAre(0, 0, 0, 5, -1, 0, 0, 0, 0));
  EXPECT_THAT(RotmgOf(1, -3, 4, 5), ElementsAre(0, 0, 0, 5, -1, 0, 0, 0, 0));
}

TEST(RotmgTest, RescalesWeightsThatLeaveTheRange) {
  for (const auto& [d1, d2] : {std::pair(1e-20f, 1e-22f),
                               {1e20f, 3.0f},
                               {2.0f, 1e18f},
                               {1e-12f, 1e12f}}) {
    const float x = 3, y = 2;
    const std::vector<float> r = RotmgOf(d1, d2, x, y);
    ASSERT_EQ(r[4], -1);
    for (const float weight : {r[0], r[1]}) {
      EXPECT_LT(std::abs(std::log2(weight)), 24);
    }
    // H takes (x, y) to (the new x, 0), and keeps the weighted length.
    EXPECT_FLOAT_EQ(r[5] * x + r[7] * y, r[2]);
    EXPECT_FLOAT_EQ(r[6] * x, -r[8] * y);
    EXPECT_FLOAT_EQ(r[0] * r[2] * r[2], d1 * x * x + d2 * y * y);
  }
}

}  // namespace
}  // namespace clblast::testing
