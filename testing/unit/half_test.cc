#include <cmath>

#include "clblast_half.h"
#include "gtest/gtest.h"

namespace {

TEST(HalfTest, KnownValues) {
  EXPECT_EQ(HalfToFloat(0x3c00), 1);
  EXPECT_EQ(HalfToFloat(0xc000), -2);
  EXPECT_EQ(HalfToFloat(0x7bff), 65504);
  EXPECT_EQ(HalfToFloat(0x0001), 0x1p-24f);
  EXPECT_EQ(HalfToFloat(0xfc00), -INFINITY);
  EXPECT_TRUE(std::isnan(HalfToFloat(FloatToHalf(NAN))));
  EXPECT_EQ(FloatToHalf(65519), 0x7bff);
  EXPECT_EQ(FloatToHalf(65520), 0x7c00);
  EXPECT_EQ(FloatToHalf(1e30f), 0x7c00);
  EXPECT_EQ(FloatToHalf(-1e-30f), 0x8000);
}

TEST(HalfTest, RoundsToNearestAndTiesToEven) {
  for (half low = 0; low < 0x7bff; ++low) {
    const half high = low + 1;
    const float tie = (HalfToFloat(low) + HalfToFloat(high)) / 2;
    ASSERT_EQ(FloatToHalf(HalfToFloat(low)), low);
    ASSERT_EQ(FloatToHalf(-HalfToFloat(low)), low | 0x8000);
    ASSERT_EQ(FloatToHalf(std::nextafter(tie, 0.0f)), low);
    ASSERT_EQ(FloatToHalf(tie), low % 2 == 0 ? low : high);
    ASSERT_EQ(FloatToHalf(std::nextafter(tie, INFINITY)), high);
  }
}

}  // namespace
