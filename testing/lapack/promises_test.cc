// The promises of docs/promises.md, for calls of many launches.

#include <chrono>
#include <thread>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/interposer.h"
#include "testing/lapack/stored.h"

namespace clblast::testing {
namespace {

// Least squares has launches of most kinds, and takes scratch.
struct LeastSquares {
  static constexpr size_t kRows = 150, kColumns = 70;

  Stored Random(size_t columns) {
    return {Precision::kSingle,
            Layout::kRowMajor,
            {Matrix::Random(Precision::kSingle, kRows, columns, random)}};
  }

  StatusCode Enqueue(const std::vector<cl_event>& wait_list = {},
                     cl_event* event = nullptr) const {
    return Gels<float>(Layout::kRowMajor, Transpose::kNo, kRows, kColumns, 2,
                       MATRIX(a), MATRIX(b), ARRAY(info), &Device().queue(),
                       wait_list, event);
  }

  std::vector<Complex> Result() const { return b.Read()[0].values; }
  std::vector<Complex> Solve() const {
    EXPECT_TRUE(Succeeds(Enqueue()));
    return Result();
  }

  std::mt19937 random;
  Stored a = Random(kColumns), b = Random(2);
  StoredIntegers info{1};
};

// That the call returns at all shows that the host waits for no pivot.
TEST(LapackPromisesTest, NothingStartsBeforeTheWaitListOnAnyQueue) {
  const std::vector<Complex> expected = LeastSquares().Solve();
  for (const cl_command_queue_properties properties :
       {cl_command_queue_properties{0}, OutOfOrder()}) {
    const ScopedDevice device(AnotherQueue(Device().context, properties));
    const LeastSquares problem;
    cl::UserEvent gate(Device().context);
    cl::Event done;
    ASSERT_TRUE(Succeeds(problem.Enqueue({gate()}, &done())));
    Device().queue.flush();
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
    EXPECT_GT(done.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_RUNNING);
    gate.setStatus(CL_COMPLETE);
    done.wait();
    EXPECT_EQ(problem.Result(), expected);
  }
}

TEST(LapackPromisesTest, ThreadsShareAQueueAndGetTheSameBits) {
  std::vector<std::vector<Complex>> results(4);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (std::vector<Complex>& result : results) {
    threads.emplace_back([&] { result = LeastSquares().Solve(); });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(results, ::testing::Each(LeastSquares().Solve()));
}

TEST(LapackPromisesTest, AFaultGivesAStatusOrARightResult) {
  const std::vector<Complex> expected = LeastSquares().Solve();
  int refusals = 0;
  for (int victim = 0;; victim += 1 + victim / 8) {
    const LeastSquares problem;
    OneFault hooks(victim);
    cl::Event event;
    if (WithHooks(hooks, [&] { return problem.Enqueue({}, &event()); }) ==
        StatusCode::kSuccess) {
      EXPECT_NEAR(problem.Result()[0].real(), expected[0].real(), 1e-5)
          << victim;
    } else {
      ++refusals;
      EXPECT_EQ(event(), nullptr);
      EXPECT_NE(GetLastErrorMessage(), "");
      Device().queue.finish();
    }
    if (!hooks.has_struck()) break;
  }
  EXPECT_GT(refusals, 0);
  EXPECT_EQ(LeastSquares().Solve(), expected);
}

}  // namespace
}  // namespace clblast::testing
