// Commands that a driver accepts, and whose events then end in an error.

#include <gtest/gtest.h>

#include <vector>

#include "clblast_netlib_c.h"
#include "testing/netlib/opencl_spy.h"
#include "testing/netlib/own_process.h"

namespace clblast::testing {
namespace {

using Floats = std::vector<float>;

// Adds to its output.
void ExpectRightProduct() {
  constexpr int kSide = 40;
  const Floats ones(kSide * kSide, 1);
  Floats c = ones;
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1,
              ones.data(), kSide, ones.data(), kSide, 1, c.data(), kSide);
  EXPECT_EQ(c, Floats(kSide * kSide, kSide + 1));
}

TEST(FailedCommands, TheHostTakesAProductAndTheDeviceTheNext) {
  ExpectPass(kFrom32, kSilence, [] {
    spy.is_gpu = true;
    spy.failing_launch = 0;
    ExpectRightProduct();
    EXPECT_GT(spy.launches, 0);
    EXPECT_EQ(spy.bytes_to_host, 0);
    ExpectRightProduct();
    EXPECT_GT(spy.bytes_to_host, 0);
    EXPECT_EQ(spy.contexts, 2);
  });
}

TEST(FailedCommands, SoItDoesIfLaterLaunchesSucceed) {
  ExpectPass(kAlways, "failed to compute", [] {
    // With an increment of 0, there is a launch for each element.
    const Floats x = {1, 2, 4};
    float y = 8;
    spy.failing_launch = 1;
    cblas_saxpy(3, 1, x.data(), 1, &y, 0);
    EXPECT_EQ(spy.launches, 3);
    EXPECT_EQ(spy.bytes_to_host, 0);
    EXPECT_EQ(y, 15);
  });
}

TEST(FailedCommands, AnOutputThatArrivesInPartIsNotOverwritten) {
  ExpectPass(kAlways, "failed to return a result", [] {
    constexpr int kSize = 3'000'000;
    Floats x(kSize, 2);
    spy.first_failing_read = 2;
    cblas_sscal(kSize, 3, x.data(), 1);
    EXPECT_GT(spy.bytes_to_host, 0);
    EXPECT_TRUE(x == Floats(kSize, 6));
  });
}

TEST(FailedCommands, NorIsTheFirstOfTwoOutputs) {
  ExpectPass(kAlways, "failed to return a result", [] {
    float x = 1, y = 2;
    spy.first_failing_read = 1;
    cblas_sswap(1, &x, 1, &y, 1);
    EXPECT_GT(spy.bytes_to_host, 0);
    EXPECT_EQ(Floats({x, y}), Floats({2, 1}));
  });
}

TEST(FailedCommands, WithNoHostBlasItAborts) {
  ExpectAbort({}, "no host BLAS has cblas_sgemm, and .* failed to compute", [] {
    spy.hides_host_blas = true;
    spy.failing_launch = 0;
    ExpectRightProduct();
  });
}

}  // namespace
}  // namespace clblast::testing
