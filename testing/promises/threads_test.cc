// Sixteen threads make their first calls at once, on shared and separate
// queues, while another clears the caches and overrides parameters.

#include <atomic>
#include <chrono>
#include <functional>
#include <future>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "testing/promises/fresh_process.h"
#include "testing/trials/draw.h"
#include "testing/trials/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;

constexpr Precision kSingle = Precision::kSingle;
constexpr int kThreads = 16;

// Calls `visit` with each of three kinds of GEMM parameters in force.
void WithEachOverride(const std::function<void()>& visit) {
  visit();
  const ScopedOverride never_direct = ForceDirectGemm(kSingle, false);
  visit();
  const ScopedOverride tiled("Xgemm", kSingle,
                             PortableParameters("Xgemm", kSingle));
  visit();
}

// Each thread repeats `call` until the meddler is done, with Device() on its
// queue: a shared one, a shared out-of-order one, its own, or its own in a
// second context.
void CallFromAllThreads(int calls_between_changes,
                        const std::function<void(int number)>& call) {
  const TestDevice shared = AnotherQueue();
  const TestDevice unordered = AnotherQueue(shared.context, OutOfOrder());
  // With any kernel, this driver deadlocks if threads wait on one such queue.
  const bool can_share_unordered =
      !(Device().info.driver == "intel" && Device().info.is_cpu);
  const cl::Context second_context(Device().device);
  std::promise<void> go;
  const std::shared_future<void> start = go.get_future().share();
  std::atomic<int> calls = 0;
  std::atomic<bool> is_done = false;
  // Relaxed, so as not to order the threads and hide a race.
  constexpr auto kRelaxed = std::memory_order_relaxed;

  std::vector<std::thread> threads;
  threads.reserve(kThreads);
  for (int number = 0; number < kThreads; ++number) {
    const TestDevice queues[] = {
        shared,
        can_share_unordered ? unordered
                            : AnotherQueue(shared.context, OutOfOrder()),
        AnotherQueue(shared.context), AnotherQueue(second_context)};
    threads.emplace_back([&, number, queue = queues[number % 4]] {
      const ScopedDevice own(queue);
      start.wait();
      int next = number;
      do {
        call(next++);
        calls.fetch_add(1, kRelaxed);
      } while (!is_done.load(kRelaxed));
    });
  }
  go.set_value();
  const auto let_some_calls_pass = [&] {
    const int until = calls.load(kRelaxed) + calls_between_changes;
    while (calls.load(kRelaxed) < until) {
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
  };
  WithEachOverride([&] {
    EXPECT_EQ(ClearCache(), StatusCode::kSuccess);
    let_some_calls_pass();
  });
  let_some_calls_pass();
  is_done = true;
  for (std::thread& thread : threads) thread.join();
}

TEST(ThreadsTest, MakeTheFirstCallsOfTheProcess) {
  InFreshProcess({}, [] {
    CallFromAllThreads(/*calls_between_changes=*/50, [](int number) {
      PlainGemm gemm(40 + number % 30, 48, 48, Device().context);
      gemm.alpha = number % 1000;
      cl::Event event;
      ASSERT_EQ(gemm.Run(Device().queue, &event()), StatusCode::kSuccess)
          << GetLastErrorMessage();
      event.wait();
      EXPECT_THAT(Download<float>(gemm.c), Each(48 * gemm.alpha));
    });
  });
}

TEST(ThreadsTest, GetRightResultsFromEveryFamilyOfKernels) {
  std::vector<Draw> draws;
  for (const char* name : {"AxpyBatched", "DotDotu", "Gemv", "GerGeru", "Trsv",
                           "Omatcopy", "Gemm", "Trmm", "Trsm"}) {
    for (const std::uint32_t seed : {1, 2, 3}) {
      draws.push_back({RoutineNamed(name), kSingle, Mode::kRandom, 1e4, seed});
    }
  }
  ASSERT_EQ(ClearCache(), StatusCode::kSuccess);
  CallFromAllThreads(/*calls_between_changes=*/150,
                     [&](int number) { draws[number % draws.size()].Run(); });
}

TEST(ThreadsTest, EachHasItsOwnErrorMessage) {
  PlainGemm bad(2, 2, 2);
  bad.m = 0;
  ASSERT_EQ(bad.Run(), StatusCode::kInvalidDimension);
  std::thread([] { EXPECT_EQ(GetLastErrorMessage(), ""); }).join();
  EXPECT_EQ(GetLastErrorMessage(), "Gemm: m is 0, but must be positive");
}

}  // namespace
}  // namespace clblast::testing
