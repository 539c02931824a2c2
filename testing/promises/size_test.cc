// Positions beyond 2^31 work in every routine, and sizes that would overflow
// are refused. harness/contract.h and properties/ have more refusals.

#include <algorithm>
#include <cstdint>
#include <deque>
#include <optional>
#include <utility>
#include <vector>

#include "gmock/gmock.h"
#include "testing/trials/draw.h"

namespace clblast::testing {
namespace {

constexpr size_t kFar = size_t{1} << 31;
// The elements of the large buffer that each operand's own pieces may take.
constexpr size_t kLane = 1 << 18;
constexpr size_t kLargeElements = kFar + 16 * kLane;

// An operand that has moved into the large buffer. Only its own pieces of that
// are touched.
class Moved {
 public:
  // With `spreads`, the first line or item stays near and the last goes far.
  // Otherwise the offset does.
  Moved(Operand& operand, const cl::Buffer& large, size_t lane, bool spreads)
      : operand_(operand),
        pitch_(operand.stride > 0 ? operand.stride : operand.step),
        near_pitch_(pitch_),
        near_offsets_(operand.offsets),
        near_(std::exchange(operand.device_buffer, large)) {
    const size_t first = operand.offsets[0];
    const size_t length = operand.RequiredElements() - first;
    const size_t gaps =
        operand.is_listed || pitch_ == 0 ? 0 : (length - 1) / pitch_;
    size_t shift = lane * kLane;
    if (spreads && gaps > 0 && gaps < kFar / (8 * kLane)) {
      // It keeps its alignment, by which kernels choose their paths.
      pitch_ = internal::RoundUp(kFar / gaps + 1, 8) + near_pitch_ % 8;
      for (size_t gap = 0; gap <= gaps; ++gap) {
        pieces_.push_back({first + gap * near_pitch_,
                           shift + first + gap * pitch_,
                           std::min(near_pitch_, length - gap * near_pitch_)});
      }
    } else {
      shift += kFar + 8 * kLane;
      pieces_.push_back({0, shift, operand.values.size()});
    }
    for (size_t& offset : operand.offsets) offset += shift;
    Copy(near_, &Piece::near, large, &Piece::far);
  }

  Moved(const Moved&) = delete;

  void BringBack() {
    Copy(operand_.device_buffer, &Piece::far, near_, &Piece::near);
    operand_.device_buffer = near_;
    operand_.offsets = near_offsets_;
    pitch_ = near_pitch_;
  }

 private:
  struct Piece {
    size_t near, far, elements;
  };

  void Copy(const cl::Buffer& from, size_t Piece::*from_position,
            const cl::Buffer& to, size_t Piece::*to_position) const {
    const size_t unit = ElementBytes(operand_.precision);
    for (const Piece& piece : pieces_) {
      Device().queue.enqueueCopyBuffer(from, to, piece.*from_position * unit,
                                       piece.*to_position * unit,
                                       piece.elements * unit);
    }
  }

  Operand& operand_;
  size_t& pitch_;
  const size_t near_pitch_;
  const std::vector<size_t> near_offsets_;
  const cl::Buffer near_;
  std::vector<Piece> pieces_;
};

class FarPositionsTest : public ::testing::TestWithParam<Precision> {};

TEST_P(FarPositionsTest, WorkInEveryRoutine) {
  const size_t bytes = kLargeElements * ElementBytes(GetParam());
  if (bytes > Device().device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()) {
    GTEST_SKIP() << "the device has no buffer of " << bytes << " bytes";
  }
  const cl::Buffer large(Device().context, CL_MEM_READ_WRITE, bytes);
  for (const bool is_packing : {false, true}) {
    std::optional<ScopedOverride> never_direct;
    if (is_packing) {
      never_direct.emplace("GemmRoutine", GetParam(),
                           ParameterMap{{"XGEMM_MIN_INDIRECT_SIZE", 0}});
    }
    for (const CatalogEntry& routine : RoutinesIn(GetParam())) {
      for (std::uint32_t seed = 0; seed < 8 && !HasFailure(); ++seed) {
        Draw{routine, GetParam(), Mode::kIntegers, 8e3, seed}.Run(
            [&](const PreparedCall& prepared) {
              prepared.Upload();
              std::deque<Moved> moved;
              for (Operand& operand : prepared.operands) {
                // A position is larger than a half.
                if (operand.is_index) continue;
                moved.emplace_back(operand, large, moved.size(), seed % 4 != 0);
              }
              ASSERT_EQ(prepared.call.run(&Device().queue(), nullptr),
                        StatusCode::kSuccess)
                  << GetLastErrorMessage();
              for (Moved& operand : moved) operand.BringBack();
              prepared.check_results();
            });
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(BigMemory, FarPositionsTest,
                         ::testing::Values(Precision::kHalf,
                                           Precision::kSingle),
                         NameOfPrecision);

// These sizes are not bounded by any buffer.

TEST(OverflowTest, ABatchThatNoArrayCouldListIsRefused) {
  const cl::Buffer x = Upload<float>({1});
  const float alpha = 1;
  const size_t offset = 0;
  for (const size_t count : {SIZE_MAX, SIZE_MAX / 8 + 2, size_t{1} << 50}) {
    EXPECT_EQ(AxpyBatched(1, &alpha, x(), &offset, 1, x(), &offset, 1, count,
                          &Device().queue()),
              StatusCode::kInvalidBatchCount);
  }
}

TEST(OverflowTest, AnEndlessProductOfOverlappingColumnsIsRefused) {
  const cl::Buffer x = Upload<float>({1}), c = Upload<float>({1});
  const float scalar = 1;
  const size_t offset = 0;
  for (const size_t k : {SIZE_MAX, size_t{1} << 48, (size_t{1} << 32) + 1}) {
    EXPECT_EQ(GemmBatched(Layout::kColMajor, Transpose::kNo, Transpose::kYes, 1,
                          1, k, &scalar, x(), &offset, 0, x(), &offset, 0,
                          &scalar, c(), &offset, 1, 1, &Device().queue()),
              StatusCode::kInvalidDimension);
  }
}

}  // namespace
}  // namespace clblast::testing
