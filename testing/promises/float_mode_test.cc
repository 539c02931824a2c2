// Results do not depend on a floating-point mode that other code has left on
// the caller's thread or the driver's, and a call leaves the caller's as it
// was.

#include <cfenv>
#include <limits>
#include <vector>

#ifdef __x86_64__
#include <pmmintrin.h>
#endif

#include "gmock/gmock.h"
#include "testing/promises/fresh_process.h"
#include "testing/trials/draw.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;

constexpr StatusCode kOk = StatusCode::kSuccess;

TEST(FloatModeTest, OfAnotherKernelDoesNotFlushOurSubnormals) {
  if (!Device().info.has_double) GTEST_SKIP() << "no cl_khr_fp64";
  const cl::Program program(
      Device().context,
      "kernel void Flush(global float* x) { x[get_global_id(0)] *= 2; }");
  program.build("-cl-denorms-are-zero");
  cl::Kernel flush(program, "Flush");
  const cl::Buffer floats = Upload(std::vector<float>(4096, 0));
  flush.setArg(0, floats);
  constexpr double kLeast = std::numeric_limits<double>::denorm_min();
  for (int round = 0; round < 50; ++round) {
    Device().queue.enqueueNDRangeKernel(flush, cl::NullRange, 4096, 1);
    const cl::Buffer x = Upload(std::vector<double>(8, kLeast));
    ASSERT_EQ(Scal<double>(8, 2, x(), 0, 1, &Device().queue()), kOk);
    ASSERT_THAT(Download<double>(x), Each(2 * kLeast));
  }
}

#ifdef __x86_64__
// Loading a library that was linked with -ffast-math sets these two flags.
TEST(FloatModeTest, OfTheCallerDoesNotFlushASubnormalAlpha) {
  if ((Device().device.getInfo<CL_DEVICE_SINGLE_FP_CONFIG>() & CL_FP_DENORM) ==
      0) {
    GTEST_SKIP() << "the device has no subnormal floats";
  }
  const float alpha = 0x1p-140F;
  const size_t offset = 0;
  const cl::Buffer x = Upload<float>({0x1p100F}), y = Upload<float>({0});
  cl_command_queue* queue = &Device().queue();
  const unsigned usual = _mm_getcsr();
  const unsigned flushing = usual | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON;
  _mm_setcsr(flushing);
  EXPECT_EQ(Axpy(1, alpha, x(), 0, 1, y(), 0, 1, queue), kOk);
  EXPECT_EQ(AxpyBatched(1, &alpha, x(), &offset, 1, y(), &offset, 1, 1, queue),
            kOk);
  const unsigned afterwards = _mm_getcsr();
  _mm_setcsr(usual);
  EXPECT_EQ(afterwards, flushing);
  EXPECT_THAT(Download<float>(y), ElementsAre(0x1p-39F));
}
#endif

// With every trap on, even that for an inexact result.
TEST(FloatModeTest, OfTheCallerNeitherTrapsNorChangesInAnyRoutine) {
  InFreshProcess({}, [] {
    for (const CatalogEntry& routine : RoutinesIn(Precision::kSingle)) {
      Draw{routine, Precision::kSingle, Mode::kIntegers, 3e4, 2}.Run(
          [](const PreparedCall& prepared) {
            prepared.Upload();
            std::feclearexcept(FE_ALL_EXCEPT);
            std::fesetround(FE_UPWARD);
            feenableexcept(FE_ALL_EXCEPT);
            const StatusCode status =
                prepared.call.run(&Device().queue(), nullptr);
            const int traps = fedisableexcept(FE_ALL_EXCEPT);
            const int flags = std::fetestexcept(FE_ALL_EXCEPT);
            const int rounding = std::fegetround();
            std::fesetround(FE_TONEAREST);
            ASSERT_EQ(status, kOk);
            EXPECT_EQ(traps, FE_ALL_EXCEPT);
            EXPECT_EQ(flags, 0);
            EXPECT_EQ(rounding, FE_UPWARD);
            prepared.check_results();
          });
    }
  });
}

}  // namespace
}  // namespace clblast::testing
