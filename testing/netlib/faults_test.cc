// Makes each OpenCL call of the Netlib library fail in turn. BLAS has no status
// to return, so the result must be right all the same.

#include <algorithm>
#include <set>
#include <string>
#include <vector>

#include "clblast_netlib_c.h"
#include "gmock/gmock.h"
#include "testing/harness/interposer.h"

namespace clblast::testing {
namespace {

struct Saboteur : OpenClHooks {
  cl_int Before(absl::string_view function) override {
    if (function != victim || calls_until_fault-- != 0) return CL_SUCCESS;
    return CL_OUT_OF_RESOURCES;
  }
  bool AllowsLaunch(cl_kernel, size_t) override {
    ++launches;
    return true;
  }
  void OnReference(const void*, int change) override { references += change; }

  std::string victim;
  int calls_until_fault = -1;
  int launches = 0;
  int references = 0;
};

// The output is also an input, and has gaps between its columns.
void ExpectRightProduct() {
  constexpr int kSide = 300, kLd = 310;
  const std::vector<float> ones(kSide * kSide, 1);
  std::vector<float> c(kLd * kSide, 1), expected = c;
  for (int j = 0; j < kSide; ++j) {
    std::fill_n(&expected[j * kLd], kSide, 1 + kSide);
  }
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, kSide, kSide, kSide, 1,
              ones.data(), kSide, ones.data(), kSide, 1, c.data(), kLd);
  EXPECT_TRUE(c == expected);
}

TEST(NetlibFaultsTest, GiveRightResultsAndLeakNothing) {
  Saboteur saboteur;
  std::set<std::string> victims;
  // Each of the first four stops the start one step later.
  for (const char* function : {"clCreateContext", "clCreateCommandQueue",
                               "clCreateBuffer", "clEnqueueMapBuffer"}) {
    saboteur.victim = function;
    saboteur.calls_until_fault = 0;
    WithHooks(saboteur, ExpectRightProduct);
    EXPECT_LT(saboteur.calls_until_fault, 0) << function;
    EXPECT_EQ(saboteur.references, 0) << function;
  }
  const auto expect_a_good_call = [&] {
    saboteur.victim.clear();
    saboteur.launches = 0;
    WithHooks(saboteur, ExpectRightProduct);
    EXPECT_GT(saboteur.launches, 0) << "the device is no longer used";
  };
  expect_a_good_call();

  for (const char* function :
       {"clEnqueueWriteBuffer", "clEnqueueWriteBufferRect",
        "clEnqueueNDRangeKernel", "clGetCommandQueueInfo", "clFinish",
        "clWaitForEvents", "clGetEventInfo", "clRetainEvent",
        "clEnqueueReadBuffer", "clEnqueueReadBufferRect"}) {
    for (int number = 0;; ++number) {
      SCOPED_TRACE(std::string(function) + " number " + std::to_string(number));
      saboteur.victim = function;
      saboteur.calls_until_fault = number;
      WithHooks(saboteur, ExpectRightProduct);
      if (saboteur.calls_until_fault >= 0) break;
      victims.insert(function);
      expect_a_good_call();
    }
  }
  EXPECT_THAT(victims,
              ::testing::Contains(::testing::StartsWith("clEnqueueRead")));
  EXPECT_THAT(victims,
              ::testing::Contains(::testing::StartsWith("clEnqueueWrite")));
  // After a failed command the library lets go of everything.
  saboteur.victim = "clWaitForEvents";
  saboteur.calls_until_fault = 0;
  WithHooks(saboteur, ExpectRightProduct);
  EXPECT_EQ(saboteur.references, 0);
}

}  // namespace
}  // namespace clblast::testing
