// Each view has its own type. No routine mixes types, so these tests plan on
// views themselves.

#include <cmath>
#include <vector>

#include "clblast/dispatch/call.h"
#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/pack/copy.h"
#include "gtest/gtest.h"
#include "testing/harness/device.h"
#include "testing/harness/elements.h"

namespace clblast::internal {
namespace {

using testing::Device;

MatrixView ViewOf(const cl::Buffer& buffer, DataType type, Index rows,
                  Index columns) {
  return ColumnMajor(Buffer::Caller(buffer()), type, /*offset=*/1, rows,
                     columns, rows);
}

void PlanAndRun(absl::FunctionRef<void(const Planner&)> append) {
  const auto routine = [&](const Planner& planner) {
    append(planner);
    return absl::OkStatus();
  };
  ASSERT_EQ(Call::On(&Device().queue(), kHalf)->Run(routine, nullptr, nullptr),
            absl::OkStatus());
}

// Small whole numbers, after one element that the views skip.
std::vector<half> Halves(Index count, int period) {
  std::vector<half> values(count + 1);
  for (Index i = 0; i < count; ++i) values[i + 1] = FloatToHalf(1 + i % period);
  return values;
}

TEST(MixedTypesTest, ACopyConverts) {
  const std::vector<half> source = Halves(37 * 5, 11);
  const cl::Buffer from = testing::Upload(source);
  const cl::Buffer to = testing::Upload(std::vector<float>(source.size()));
  PlanAndRun([&](const Planner& planner) {
    AppendCopy(planner, ViewOf(from, kHalf, 37, 5), ViewOf(to, kSingle, 37, 5),
               4097.0);
  });
  const std::vector<float> result = testing::Download<float>(to);
  for (size_t i = 0; i < source.size(); ++i) {
    ASSERT_EQ(result[i], 4097 * HalfToFloat(source[i])) << i;
  }
}

// The sums are odd numbers that half cannot hold.
TEST(MixedTypesTest, AProductOfHalvesMayHaveAResultOfFloats) {
  for (const bool is_direct : {true, false}) {
    const auto choice = testing::ForceDirectGemm(Precision::kHalf, is_direct);
    constexpr Index kM = 300, kN = 130, kK = 531;
    const std::vector<half> a = Halves(kM * kK, 7), b = Halves(kK * kN, 5);
    const cl::Buffer a_buffer = testing::Upload(a),
                     b_buffer = testing::Upload(b);
    const cl::Buffer c_buffer =
        testing::Upload(std::vector<float>(kM * kN + 1, 4097));
    PlanAndRun([&](const Planner& planner) {
      AppendGemm(planner, {Scalar(3), ViewOf(a_buffer, kHalf, kM, kK),
                           ViewOf(b_buffer, kHalf, kK, kN), Scalar(-1),
                           ViewOf(c_buffer, kSingle, kM, kN)});
    });
    const std::vector<float> c = testing::Download<float>(c_buffer);
    ASSERT_EQ(c[0], 4097);
    for (Index e = 0; e < kM * kN; e += 7) {
      float sum = 0;
      for (Index p = 0; p < kK; ++p) {
        sum += HalfToFloat(a[1 + e % kM + p * kM]) *
               HalfToFloat(b[1 + p + e / kM * kK]);
      }
      ASSERT_EQ(c[1 + e], 3 * sum - 4097) << e;
    }
  }
}

}  // namespace

}  // namespace clblast::internal
