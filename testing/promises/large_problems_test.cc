// Problems of more than 2^31 elements, in half precision for its size, and
// products whose operands are larger than the scratch. The data is constant but
// for marks beyond position 2^31.

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

#include "clblast_half.h"
#include "gmock/gmock.h"
#include "testing/promises/gate.h"
#include "testing/promises/ledger.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr Layout kCol = Layout::kColMajor;
constexpr Transpose kNo = Transpose::kNo;
constexpr Transpose kYes = Transpose::kYes;
constexpr StatusCode kOk = StatusCode::kSuccess;

cl_command_queue* Queue() { return &Device().queue(); }

bool HasRoomFor(size_t buffers, size_t bytes) {
  return bytes <= static_cast<size_t>(Device().info.max_buffer_bytes) &&
         buffers * bytes + internal::kGiB <=
             static_cast<size_t>(Device().info.global_memory_bytes);
}

// From the host: NVIDIA's driver faults on a fill this far into a buffer.
template <typename T>
cl::Buffer Filled(size_t count, T value) {
  const std::vector<T> piece(std::min<size_t>(count, 1 << 22), value);
  cl::Buffer buffer(Device().context, CL_MEM_READ_WRITE, count * sizeof(T));
  for (size_t first = 0; first < count; first += piece.size()) {
    Device().queue.enqueueWriteBuffer(
        buffer, CL_TRUE, first * sizeof(T),
        std::min(piece.size(), count - first) * sizeof(T), piece.data());
  }
  return buffer;
}

// A kSide x kSide matrix, or a vector as long.
class BigMemoryHalfTest : public ::testing::Test {
 protected:
  using Marks = std::map<size_t, float>;

  static constexpr size_t kSide = 46400;
  static constexpr size_t kCount = kSide * kSide;
  // A place below the diagonal.
  static constexpr size_t kRow = kSide - 3, kColumn = kSide - 50;
  static constexpr size_t kPlace = kRow + kColumn * kSide;
  static_assert(kPlace > size_t{1} << 31);

  void SetUp() override {
    if (!HasRoomFor(2, kCount * sizeof(half))) {
      GTEST_SKIP() << "too little memory";
    }
  }

  static cl::Buffer Halves(size_t count, float value, const Marks& marks = {}) {
    cl::Buffer buffer = Filled(count, FloatToHalf(value));
    for (const auto& [position, mark] : marks) {
      const half bits = FloatToHalf(mark);
      Device().queue.enqueueWriteBuffer(buffer, CL_TRUE, position * sizeof bits,
                                        sizeof bits, &bits);
    }
    return buffer;
  }

  // The first few elements that are not `value`.
  static Marks MarksIn(const cl::Buffer& buffer, float value) {
    const size_t count = buffer.getInfo<CL_MEM_SIZE>() / sizeof(half);
    const half usual = FloatToHalf(value);
    const std::vector<half> unmarked(std::min<size_t>(count, 1 << 22), usual);
    std::vector<half> piece;
    Marks marks;
    for (size_t first = 0; first < count; first += unmarked.size()) {
      piece.resize(std::min(unmarked.size(), count - first));
      Device().queue.enqueueReadBuffer(buffer, CL_TRUE, first * sizeof(half),
                                       piece.size() * sizeof(half),
                                       piece.data());
      if (piece == unmarked) continue;
      for (size_t i = 0; i < piece.size() && marks.size() < 8; ++i) {
        if (piece[i] != usual) marks[first + i] = HalfToFloat(piece[i]);
      }
    }
    return marks;
  }

  const half one_ = FloatToHalf(1), zero_ = FloatToHalf(0);
};

TEST_F(BigMemoryHalfTest, Vectors) {
  const cl::Buffer x = Halves(kCount, 0, {{5, 2}, {kPlace, 7}}),
                   y = Halves(kCount, 1);
  const cl::Buffer dot = Halves(1, 0), position = Upload<std::uint32_t>({0});
  ASSERT_EQ(Axpy(kCount, one_, y(), 0, 1, y(), 0, 1, Queue()), kOk);
  ASSERT_EQ(Axpy(kCount, one_, x(), 0, 1, y(), 0, 1, Queue()), kOk);
  EXPECT_EQ(MarksIn(y, 2), (Marks{{5, 4}, {kPlace, 9}}));
  ASSERT_EQ(Dot<half>(kCount, dot(), 0, x(), 0, 1, y(), 0, 1, Queue()), kOk);
  EXPECT_EQ(MarksIn(dot, 0), (Marks{{0, 2 * 4 + 7 * 9}}));
  ASSERT_EQ(Amax<half>(kCount, position(), 0, y(), 0, 1, Queue()), kOk);
  EXPECT_THAT(Download<std::uint32_t>(position), ElementsAre(kPlace));
}

TEST_F(BigMemoryHalfTest, MatricesTimesVectors) {
  const cl::Buffer a = Halves(kCount, 0, {{kPlace, 7}}), x = Halves(kSide, 1),
                   y = Halves(kSide, 5);
  for (const Transpose op : {kNo, kYes}) {
    ASSERT_EQ(Gemv(kCol, op, kSide, kSide, one_, a(), 0, kSide, x(), 0, 1,
                   zero_, y(), 0, 1, Queue()),
              kOk);
    EXPECT_EQ(MarksIn(y, 0), (Marks{{op == kNo ? kRow : kColumn, 7}}));
  }
  ASSERT_EQ(Symv(kCol, Triangle::kLower, kSide, one_, a(), 0, kSide, x(), 0, 1,
                 zero_, y(), 0, 1, Queue()),
            kOk);
  EXPECT_EQ(MarksIn(y, 0), (Marks{{kColumn, 7}, {kRow, 7}}));

  // The same memory, as the upper triangle of a larger matrix, packed.
  constexpr size_t kPackedSide = 65600, kPackedColumn = 65584;
  constexpr size_t kPackedRow =
      kPlace - kPackedColumn * (kPackedColumn + 1) / 2;
  static_assert(kPackedRow < kPackedColumn);
  const cl::Buffer z = Halves(kPackedSide, 1);
  ASSERT_EQ(Tpmv<half>(kCol, Triangle::kUpper, kNo, Diagonal::kUnit,
                       kPackedSide, a(), 0, z(), 0, 1, Queue()),
            kOk);
  EXPECT_EQ(MarksIn(z, 1), (Marks{{kPackedRow, 8}}));

  ASSERT_EQ(Ger(kCol, kSide, kSide, one_, x(), 0, 1, x(), 0, 1, a(), 0, kSide,
                Queue()),
            kOk);
  EXPECT_EQ(MarksIn(a, 1), (Marks{{kPlace, 8}}));
}

TEST_F(BigMemoryHalfTest, Copies) {
  const cl::Buffer a = Halves(kCount, 1, {{kPlace, 7}}), b = Halves(kCount, 0);
  ASSERT_EQ(Omatcopy(kCol, kYes, kSide, kSide, one_, a(), 0, kSide, b(), 0,
                     kSide, Queue()),
            kOk);
  EXPECT_EQ(MarksIn(b, 1), (Marks{{kColumn + kRow * kSide, 7}}));
  ASSERT_EQ(Im2col<half>(KernelMode::kCrossCorrelation, 1, kSide, kSide, 1, 1,
                         0, 0, 1, 1, 1, 1, a(), 0, b(), 0, Queue()),
            kOk);
  EXPECT_EQ(MarksIn(b, 1), (Marks{{kPlace, 7}}));
}

TEST_F(BigMemoryHalfTest, Products) {
  constexpr size_t kThin = 40;
  const cl::Buffer large = Halves(kCount, 5);
  const cl::Buffer a = Halves(kSide * kThin, 0, {{kRow, 2}}),
                   b = Halves(kSide * kThin, 0, {{kColumn, 3}}),
                   c = Halves(kSide * kThin, 5);
  ASSERT_EQ(Gemm(kCol, kNo, kYes, kSide, kSide, kThin, one_, a(), 0, kSide, b(),
                 0, kSide, zero_, large(), 0, kSide, Queue()),
            kOk);
  EXPECT_EQ(MarksIn(large, 0), (Marks{{kPlace, 6}}));
  ASSERT_EQ(Gemm(kCol, kNo, kNo, kSide, kThin, kSide, one_, large(), 0, kSide,
                 b(), 0, kSide, zero_, c(), 0, kSide, Queue()),
            kOk);
  EXPECT_EQ(MarksIn(c, 0), (Marks{{kRow, 18}}));
}

// `calls` products of ones, all in flight at once. Returns their peak scratch.
size_t ScratchOfDeepProducts(Transpose a_op, Transpose b_op, size_t m, size_t n,
                             size_t k, int calls) {
  const cl::Buffer a = Filled(m * k, 1.0f), b = Filled(k * n, 1.0f),
                   c = Filled(m * n, 0.0f);
  Ledger ledger;
  {
    const Gate gate(Device().queue);
    for (int call = 0; call < calls; ++call) {
      EXPECT_EQ(WithHooks(ledger,
                          [&] {
                            return Gemm(kCol, a_op, b_op, m, n, k, 1.0f, a(), 0,
                                        a_op == kNo ? m : k, b(), 0,
                                        b_op == kNo ? k : n, 1.0f, c(), 0, m,
                                        Queue());
                          }),
                kOk)
          << GetLastErrorMessage();
    }
  }
  EXPECT_THAT(Download<float>(c), Each(calls * k));
  ledger.ExpectNothingLeftAfterClearing();
  return ledger.peak_bytes();
}

TEST(BigMemoryScratchTest, OperandsOfGigabytesStayWithinTheLimit) {
  if (!HasRoomFor(2, sizeof(float) * 400 * 1100000)) {
    GTEST_SKIP() << "too little memory";
  }
  EXPECT_LE(ScratchOfDeepProducts(kNo, kYes, 400, 400, 1100000, 1),
            PromisedScratchLimit());
}

TEST(BigMemoryScratchTest, ALoopWithNoWaitTakesNoMoreThanOneCall) {
  if (!HasRoomFor(1, sizeof(float) * 512 * 500000)) {
    GTEST_SKIP() << "too little memory";
  }
  const size_t of_one = ScratchOfDeepProducts(kYes, kNo, 512, 8, 500000, 1);
  EXPECT_LE(of_one, PromisedScratchLimit());
  EXPECT_EQ(ScratchOfDeepProducts(kYes, kNo, 512, 8, 500000, 30), of_one);
}

}  // namespace
}  // namespace clblast::testing
