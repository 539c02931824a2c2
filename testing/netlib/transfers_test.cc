// What travels to the device and back, with every call offloaded.

#include <gtest/gtest.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cmath>
#include <numeric>
#include <thread>
#include <vector>

#include "clblast_netlib_c.h"
#include "testing/netlib/opencl_spy.h"

namespace clblast::testing {
namespace {

class Transfers : public ::testing::Test {
 protected:
  Transfers() { spy.bytes_to_device = spy.bytes_to_host = 0; }

  static size_t floats_sent() { return spy.bytes_to_device / sizeof(float); }
  static size_t floats_fetched() { return spy.bytes_to_host / sizeof(float); }
};

TEST_F(Transfers, PaddingAndAnOverwrittenOutputStayBehind) {
  const int m = 5, n = 6, k = 7, ld = 100;
  const std::vector<float> a(ld * k, 2), b(ld * n, 3);
  std::vector<float> c(ld * n, NAN);
  cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a.data(),
              ld, b.data(), ld, 0, c.data(), ld);
  EXPECT_EQ(floats_sent(), m * k + k * n);
  EXPECT_EQ(floats_fetched(), m * n);
  for (int i = 0; i < ld * n; ++i) {
    EXPECT_TRUE(i % ld < m ? c[i] == 6 * k : std::isnan(c[i])) << i;
  }
}

TEST_F(Transfers, InputsTimesZeroAreNotRead) {
  std::vector<float> c = {1, 2, 3, 4};
  const auto multiply = [&](int k, float alpha, float beta) {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, 2, 2, k, alpha,
                nullptr, 3, nullptr, 2, beta, c.data(), 2);
  };
  multiply(3, 0, 1);
  EXPECT_EQ(floats_sent() + floats_fetched(), 0);
  multiply(3, 0, 2);
  multiply(0, NAN, 5);
  EXPECT_EQ(c, std::vector<float>({10, 20, 30, 40}));
}

TEST_F(Transfers, ALargeTriangleTravelsWithoutMostOfTheOther) {
  const int n = 2500;
  std::vector<float> x(n);
  std::iota(x.begin(), x.end(), 0);
  for (const CBLAS_UPLO triangle : {CblasUpper, CblasLower}) {
    std::vector<float> a(n * n, 1);
    cblas_ssyr(CblasColMajor, triangle, n, 1, x.data(), 1, a.data(), n);
    for (int j = 0; j < n; ++j) {
      for (int i = 0; i < n; ++i) {
        const bool is_stored = triangle == CblasUpper ? i <= j : i >= j;
        ASSERT_EQ(a[j * n + i], is_stored ? 1 + i * j : 1) << i << ", " << j;
      }
    }
  }
  EXPECT_LT(floats_sent(), 2 * 0.6 * n * n);
  EXPECT_LT(floats_fetched(), 2 * 0.6 * n * n);
}

// Another thread may own it: it must not be put back as it was, either.
TEST_F(Transfers, TheOtherTriangleIsNeverTouched) {
  const size_t page = getpagesize();
  char* pages = static_cast<char*>(
      mmap(nullptr, 4 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  ASSERT_EQ(mprotect(pages, page, PROT_READ | PROT_WRITE), 0);
  ASSERT_EQ(mprotect(pages + 2 * page, page, PROT_READ | PROT_WRITE), 0);
  // The element below the diagonal is the first of a forbidden page.
  float* a = reinterpret_cast<float*>(pages + page) - 1;
  const int ld = page / sizeof(float) + 1;
  const float x[] = {2, 3};
  cblas_ssyr(CblasColMajor, CblasUpper, 2, 1, x, 1, a, ld);
  EXPECT_EQ(a[0], 4);
  EXPECT_EQ(a[ld], 6);
  EXPECT_EQ(a[ld + 1], 9);
  munmap(pages, 4 * page);
}

TEST_F(Transfers, LongVectorsGoInPiecesWithoutTheirGaps) {
  const int n = 2'500'001;
  std::vector<float> x(n), y(2 * n, -1);
  std::iota(x.begin(), x.end(), 0);
  cblas_scopy(n, x.data(), 1, y.data(), -2);
  EXPECT_EQ(floats_sent(), n);
  EXPECT_EQ(floats_fetched(), n);
  for (int i = 0; i < n; ++i) {
    ASSERT_EQ(y[2 * i], n - 1 - i);
    ASSERT_EQ(y[2 * i + 1], -1);
  }
}

TEST_F(Transfers, BuffersAreReused) {
  std::vector<float> x(1000, 1);
  cblas_sscal(1000, 2, x.data(), 1);
  const int buffers = spy.buffers;
  cblas_sscal(10, 2, x.data(), 1);
  cblas_sscal(1000, 2, x.data(), 1);
  EXPECT_EQ(spy.buffers, buffers);
  EXPECT_EQ(x[0] + x[999], 8 + 4);
}

TEST_F(Transfers, ThreadsShareOneContextAndNoData) {
  std::vector<std::thread> threads;
  threads.reserve(8);
  for (int id = 1; id <= 8; ++id) {
    threads.emplace_back([id] {
      for (int n = id; n < 3000; n += 97) {
        std::vector<float> x(n, id), y(n, n);
        cblas_saxpy(n, 2, x.data(), 1, y.data(), 1);
        ASSERT_EQ(y, std::vector<float>(n, 2 * id + n));
      }
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_GT(floats_fetched(), 0);
  EXPECT_EQ(spy.contexts, 1);
}

}  // namespace
}  // namespace clblast::testing
