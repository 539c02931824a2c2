// Calls from several threads and in several contexts.

#include <thread>
#include <vector>

#include "clblast/runtime/workspace.h"
#include "gmock/gmock.h"
#include "testing/routines/plain_gemm.h"

namespace clblast::testing {
namespace {

using ::testing::Each;

TEST(ThreadsTest, ShareProgramsAndScratchSafely) {
  const ScopedOverride tiled("Xgemm", Precision::kSingle,
                             PortableParameters("Xgemm", Precision::kSingle));
  const ScopedOverride never_direct =
      ForceDirectGemm(Precision::kSingle, false);
  // POCL 3.1 aborts if a kernel's first launch overlaps narrower ones.
  ASSERT_EQ(PlainGemm(40, 40, 60).Run(), StatusCode::kSuccess);
  Device().queue.finish();

  // A new context, so that all the threads' first calls miss the cache
  // together.
  const cl::Context context(Device().device);
  const cl::CommandQueue shared(context, Device().device);
  std::vector<std::thread> threads;
  for (size_t number = 0; number < 8; ++number) {
    threads.emplace_back([&, number] {
      cl::CommandQueue queue =
          number % 2 == 0 ? shared : cl::CommandQueue(context, Device().device);
      PlainGemm gemm(40, 40, 50 + number, context);
      gemm.beta = 1;
      for (int call = 0; call < 20; ++call) {
        EXPECT_EQ(gemm.Run(queue), StatusCode::kSuccess);
      }
      EXPECT_THAT(Download<float>(gemm.c, queue), Each(20 * gemm.k));
    });
  }
  for (std::thread& thread : threads) thread.join();
}

TEST(ThreadsTest, EachHasItsOwnErrorMessage) {
  PlainGemm bad(2, 2, 2);
  bad.m = 0;
  ASSERT_EQ(bad.Run(), StatusCode::kInvalidDimension);
  std::thread([] { EXPECT_EQ(GetLastErrorMessage(), ""); }).join();
  EXPECT_EQ(GetLastErrorMessage(), "Gemm: m is 0, but must be positive");
}

TEST(ContextsTest, OldOnesAreLetGo) {
  const auto use = [](const cl::Context& context) {
    cl::CommandQueue queue(context, Device().device);
    const PlainGemm gemm(9, 9, 9, context);
    ASSERT_EQ(gemm.Run(queue), StatusCode::kSuccess);
    EXPECT_THAT(Download<float>(gemm.c, queue), Each(9));
  };
  const cl::Context first(Device().device);
  use(first);
  EXPECT_GT(first.getInfo<CL_CONTEXT_REFERENCE_COUNT>(), 1);
  for (size_t i = 0; i < internal::RecentWorkspaces::kMaxContexts; ++i) {
    use(cl::Context(Device().device));
  }
  EXPECT_TRUE(IsSoonReleased(first));
}

}  // namespace
}  // namespace clblast::testing
