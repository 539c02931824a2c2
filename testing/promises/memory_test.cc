// Scratch has a limit at any size, and neither it nor the number of our OpenCL
// objects grows with calls or with queues.

#include <malloc.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <vector>

#include "gmock/gmock.h"
#include "testing/promises/gate.h"
#include "testing/promises/ledger.h"
#include "testing/promises/packing_gemm.h"
#include "testing/trials/draw.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr Precision kSingle = Precision::kSingle;
constexpr StatusCode kOk = StatusCode::kSuccess;

// Gives some of the call's sizes up to `most`, and its operands room for that.
void Inflate(const PreparedCall& prepared, double most, std::mt19937& random) {
  const std::vector<size_t*>& sizes = prepared.call.sizes;
  size_t largest = 256;
  for (size_t i = 0; i < std::min<size_t>(3, sizes.size()); ++i) {
    *sizes[i] = random() % 2 == 0 ? most : LogUniform(most, random);
    largest = std::max(largest, *sizes[i]);
  }
  const cl::Buffer stand_in = Upload(Bytes(16));
  for (Operand& operand : prepared.operands) {
    operand.device_buffer = stand_in;
    if (operand.step > 0 && operand.letter <= 'C') operand.step = largest;
    if (operand.stride > 0) operand.stride = largest * largest;
  }
}

class MemoryAtAnySizeTest : public ::testing::TestWithParam<Precision> {};

// Nothing is launched, so the buffers only claim their terabytes.
TEST_P(MemoryAtAnySizeTest, KeepsToTheLimit) {
  struct : DryRun {
    using DryRun::DryRun;
    bool AllowsLaunch(cl_kernel, size_t items) override {
      EXPECT_LE(items, size_t{1} << 31) << "more than drivers take in a launch";
      return false;
    }
    void OnNewBuffer(cl_mem, size_t bytes) override {
      largest = std::max(largest, bytes);
    }
    size_t largest = 0;
  } dry_run{size_t{1} << 60};
  ASSERT_EQ(ClearCache(), kOk);
  std::mt19937 random(1);
  for (const CatalogEntry& routine : RoutinesIn(GetParam())) {
    // A position has 32 bits.
    const double most = routine.shape == Shape::kVector   ? 0x1p32
                        : routine.shape == Shape::kImage  ? 2000
                        : routine.shape < Shape::kProduct ? 200000
                                                          : 50000;
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
      Draw{routine, GetParam(), Mode::kIntegers, 1e3, seed}.Run(
          [&](const PreparedCall& prepared) {
            Inflate(prepared, most, random);
            EXPECT_EQ(WithHooks(dry_run,
                                [&] {
                                  return prepared.call.run(&Device().queue(),
                                                           nullptr);
                                }),
                      kOk)
                << GetLastErrorMessage();
            Device().queue.finish();
            EXPECT_LE(dry_run.largest, PromisedScratchLimit());
          });
    }
  }
  EXPECT_GT(dry_run.largest, PromisedScratchLimit() / 8)
      << "the sizes are too small to tell";
  EXPECT_EQ(ClearCache(), kOk);
}

INSTANTIATE_TEST_SUITE_P(Common, MemoryAtAnySizeTest,
                         ::testing::Values(kSingle), NameOfPrecision);
INSTANTIATE_TEST_SUITE_P(Exhaustive, MemoryAtAnySizeTest,
                         ::testing::Values(Precision::kHalf, Precision::kDouble,
                                           Precision::kComplexSingle,
                                           Precision::kComplexDouble),
                         NameOfPrecision);

// Other drivers keep memory for reasons of their own.
void ExpectHeapHasNotGrown(size_t before, size_t allowance) {
  if (Device().info.driver != "pocl") return;
  EXPECT_LE(mallinfo2().uordblks, before + allowance);
}

TEST(MemoryTest, StaysFlatOver100000CallsWithNoWait) {
  constexpr size_t kLength = 1 << 16;
  const PlainGemm gemm(8, 8, 8);
  const cl::Buffer x = Upload(std::vector<float>(kLength, 1)),
                   sum = Upload<float>({0}), count = Upload<float>({0});
  const float one = 1;
  const size_t offset = 0;
  cl_command_queue* queue = &Device().queue();
  // Scratch, an event and a table from the host.
  const auto call = [&](int calls) {
    for (int i = 0; i < calls / 4; ++i) {
      cl::Event event;
      ASSERT_EQ(Sum<float>(kLength, sum(), 0, x(), 0, 1, queue), kOk);
      ASSERT_EQ(gemm.Run(Device().queue, &event()), kOk);
      ASSERT_EQ(gemm.Run(), kOk);
      ASSERT_EQ(
          AxpyBatched(1, &one, x(), &offset, 1, count(), &offset, 1, 1, queue),
          kOk);
    }
  };
  Ledger ledger;
  WithHooks(ledger, [&] { call(400); });
  Device().queue.finish();
  const size_t objects = ledger.objects(), buffers = ledger.buffers_made();
  const size_t heap = mallinfo2().uordblks;
  for (int round = 1; round <= 10; ++round) {
    WithHooks(ledger, [&] { call(10000); });
    ASSERT_EQ(ledger.objects(), objects);
    ASSERT_EQ(ledger.buffers_made(), buffers + round * 2500)
        << "more than the tables";
  }
  EXPECT_THAT(Download<float>(sum), ElementsAre(kLength));
  EXPECT_THAT(Download<float>(count), ElementsAre(25100));
  EXPECT_THAT(Download<float>(gemm.c), Each(8));
  ExpectHeapHasNotGrown(heap, /*allowance=*/1000000);
  ledger.ExpectNothingLeftAfterClearing();
}

TEST(MemoryTest, DoesNotGrowWithTheCallsInFlight) {
  const PackingGemm packing;
  PlainGemm gemm(64, 64, 400);
  Ledger ledger;
  {
    const Gate gate(Device().queue);
    // Each needs more than the last, so that blocks are outgrown in flight.
    for (gemm.k = 300; gemm.k <= 400; ++gemm.k) {
      ASSERT_EQ(WithHooks(ledger, [&] { return gemm.Run(); }), kOk);
    }
  }
  gemm.k = 400;
  EXPECT_THAT(Download<float>(gemm.c), Each(400));
  EXPECT_GT(ledger.peak_bytes(), 0);
  EXPECT_LE(ledger.peak_bytes(), 4 * gemm.TempBufferSize());
}

// A CPU's cores would take the splits of so deep a product from a queue.
TEST(MemoryTest, ACallWithATempBufferMakesNoOther) {
  PlainGemm gemm(30, 30, 40000);
  gemm.temp = Upload(Bytes(gemm.TempBufferSize() + 1));
  Ledger ledger;
  ASSERT_EQ(WithHooks(ledger, [&] { return gemm.Run(); }), kOk);
  EXPECT_THAT(Download<float>(gemm.c), Each(40000));
  EXPECT_EQ(ledger.buffers_made(), 0);
}

TEST(MemoryTest, DoesNotGrowWithQueuesThatComeAndGo) {
  const PackingGemm packing;
  const PlainGemm gemm(64, 64, 64);
  Ledger ledger;
  for (int i = 0; i < 100; ++i) {
    TestDevice another = AnotherQueue(Device().context);
    ASSERT_EQ(WithHooks(ledger, [&] { return gemm.Run(another.queue); }), kOk);
    ASSERT_THAT(Download<float>(gemm.c, another.queue), Each(64));
  }
  EXPECT_EQ(ledger.buffers_made(), 1);
}

}  // namespace
}  // namespace clblast::testing
