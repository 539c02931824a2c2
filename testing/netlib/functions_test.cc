// What Netlib's test programs leave out: increments of 0, and the functions
// beyond CBLAS. The answers are the same whether or not the host's BLAS serves.

#include <gmock/gmock.h>

#include <cfenv>
#include <complex>
#include <numeric>
#include <string>
#include <vector>

#include "clblast_netlib_c.h"

namespace {

using Complex = std::complex<float>;
using Floats = std::vector<float>;

std::string complaint;

}  // namespace

void cblas_xerbla(int position, const char* function, const char* /*format*/,
                  ...) {
  complaint = std::string(function) + " " + std::to_string(position);
}

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {
void zgemmtr_(const char* triangle, const char* a_transpose,
              const char* b_transpose, const int* n, const int* k,
              const void* alpha, const void* a, const int* a_ld, const void* b,
              const int* b_ld, const void* beta, void* c, const int* c_ld);
__complex__ float cdotc_(const int* n, const void* x, const int* x_inc,
                         const void* y, const int* y_inc);

void xerbla_(const char* function, const int* position, size_t length) {
  complaint = std::string(function, length) + " " + std::to_string(*position);
}
}
// NOLINTEND(readability-identifier-naming)

namespace {

// First, so that OpenCL starts with the traps on.
TEST(FloatingPoint, NoExceptionIsRaisedThatTheArithmeticDoesNotCause) {
  constexpr int kTrapped = FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW;
  std::feclearexcept(FE_ALL_EXCEPT);
  feenableexcept(kTrapped);
  const float a = 2;
  float c = 1;
  for (const int size : {0, 1}) {
    cblas_sgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, size, size, size, 1,
                &a, 1, &a, 1, 1, &c, 1);
  }
  EXPECT_EQ(fedisableexcept(kTrapped), kTrapped);
  EXPECT_EQ(std::fetestexcept(kTrapped), 0);
  EXPECT_EQ(c, 5);
}

TEST(Increments, AnInputWithZeroRepeats) {
  const float x = 2;
  Floats y = {1, 2, 3};
  cblas_saxpy(3, 10, &x, 0, y.data(), 1);
  EXPECT_EQ(y, Floats({21, 22, 23}));
  EXPECT_EQ(cblas_sdot(3, &x, 0, y.data(), -1), 132);
}

TEST(Increments, AnOutputWithZeroIsUpdatedStepByStep) {
  Floats x = {1, 2, 3};
  float y = 100;
  cblas_saxpy(3, 2, x.data(), 1, &y, 0);
  EXPECT_EQ(y, 112);
  cblas_sswap(3, x.data(), 1, &y, 0);
  EXPECT_EQ(x, Floats({112, 1, 2}));
  EXPECT_EQ(y, 3);
  cblas_scopy(3, x.data(), -1, &y, 0);
  EXPECT_EQ(y, 112);
}

TEST(Increments, ABackwardVectorIsEmptyForScalAsumAndAmax) {
  Floats x = {1, 2, 3};
  cblas_sscal(3, 2, x.data(), -1);
  EXPECT_EQ(x, Floats({1, 2, 3}));
  EXPECT_EQ(cblas_sasum(3, x.data(), -1), 0);
  EXPECT_EQ(cblas_isamax(3, x.data(), -1), 0);
}

TEST(Level1, MixedPrecisionDotsSumInDouble) {
  const Floats x = {1 << 25, 1, -(1 << 25)}, y = {3, 2, 3};
  EXPECT_EQ(cblas_dsdot(3, x.data(), 1, y.data(), -1), 2);
  EXPECT_EQ(cblas_sdsdot(3, 0.5, x.data(), -1, y.data(), 1), 2.5);
  EXPECT_EQ(cblas_sdsdot(0, 0.5, nullptr, 1, nullptr, 1), 0.5);
}

TEST(Level1, ComplexRotations) {
  Complex a(0, 3), b(4, 0), s;
  float c = 0;
  cblas_crotg(&a, &b, &c, &s);
  EXPECT_LT(std::abs(a - Complex(0, 5)), 1e-6);
  EXPECT_LT(std::abs(s - Complex(0, 0.8)), 2e-7);
  EXPECT_FLOAT_EQ(c, 0.6);

  std::vector<Complex> x = {{1, 2}, {3, 4}}, y = {{5, 6}, {7, 8}};
  cblas_csrot(2, x.data(), 1, y.data(), -1, 2, 1);
  EXPECT_EQ(x, std::vector<Complex>({{9, 12}, {11, 14}}));
  EXPECT_EQ(y, std::vector<Complex>({{7, 8}, {13, 14}}));
  const Complex z(-1, 2);
  EXPECT_EQ(cblas_scabs1(&z), 3);
}

TEST(Level1, FortranReturnsAComplexValue) {
  const Complex x(1, 2), y(3, 5);
  const int one = 1;
  EXPECT_EQ(Complex(cdotc_(&one, &x, &one, &y, &one)), Complex(13, -1));
}

TEST(Gemmtr, UpdatesOneTriangleOfAProduct) {
  constexpr int kN = 5, kK = 3, kLd = 6;
  Floats a(kLd * kLd), b(kLd * kLd);
  std::iota(a.begin(), a.end(), -9);
  std::iota(b.rbegin(), b.rend(), -20);
  for (int options = 0; options < 16; ++options) {
    const bool by_rows = options & 1, is_upper = options & 2;
    const bool turns_a = options & 4, turns_b = options & 8;
    const auto at = [&](bool is_turned, int row, int column) {
      return by_rows != is_turned ? row * kLd + column : column * kLd + row;
    };
    Floats c(kLd * kLd, 7), expected = c;
    for (int i = 0; i < kN; ++i) {
      for (int j = is_upper ? i : 0; j < (is_upper ? kN : i + 1); ++j) {
        float sum = 0;
        for (int l = 0; l < kK; ++l) {
          sum += a[at(turns_a, i, l)] * b[at(turns_b, l, j)];
        }
        expected[at(false, i, j)] = 2 * sum + 3 * 7;
      }
    }
    cblas_sgemmtr(by_rows ? CblasRowMajor : CblasColMajor,
                  is_upper ? CblasUpper : CblasLower,
                  turns_a ? CblasTrans : CblasNoTrans,
                  turns_b ? CblasTrans : CblasNoTrans, kN, kK, 2, a.data(), kLd,
                  b.data(), kLd, 3, c.data(), kLd);
    EXPECT_EQ(c, expected) << options;
  }
}

TEST(Gemmtr, HasAFortranNameOfSevenLetters) {
  using Values = std::vector<std::complex<double>>;
  const Values a = {{0, 1}, 2}, b = {3, {0, 4}}, scalars = {1, 0};
  Values c(4, -1);
  const int one = 1, two = 2;
  const auto multiply = [&](const int* c_ld) {
    zgemmtr_("l", "C", "N", &two, &one, &scalars[0], a.data(), &one, b.data(),
             &one, &scalars[1], c.data(), c_ld);
  };
  multiply(&two);
  EXPECT_EQ(c, Values({{0, -3}, 6, -1, {0, 8}}));
  multiply(&one);
  // A host that has the function pads the name in its own way.
  EXPECT_THAT(complaint, ::testing::MatchesRegex("ZGEMMTR.* 13"));
}

TEST(Extensions, SumsAndSearches) {
  const Floats x = {2, -7, 5, -1, 5, -7};
  EXPECT_EQ(cblas_ssum(6, x.data(), 1), -3);
  EXPECT_EQ(cblas_isamin(6, x.data(), 1), 3);
  EXPECT_EQ(cblas_ismax(6, x.data(), 1), 2);
  EXPECT_EQ(cblas_ismin(6, x.data(), 1), 1);
  EXPECT_EQ(cblas_ismin(3, x.data(), 2), 0);
  EXPECT_EQ(cblas_scsum(3, x.data(), 1), 12);
  EXPECT_EQ(cblas_icamin(3, x.data(), 1), 1);
  EXPECT_EQ(cblas_icmax(3, x.data(), 1), 2);
  EXPECT_EQ(cblas_icmin(3, x.data(), 1), 1);
}

TEST(Extensions, Had) {
  const Floats x = {1, 2, 3}, y = {4, 5, 6};
  Floats z = {1, -1, 1, -1, 1};
  cblas_shad(3, 2, x.data(), 1, y.data(), -1, 100, z.data(), 2);
  EXPECT_EQ(z, Floats({112, -1, 120, -1, 124}));
  cblas_shad(3, 2, x.data(), 1, y.data(), 0, 100, z.data(), 2);
  EXPECT_EQ(complaint, "cblas_shad 6");
}

TEST(Extensions, Omatcopy) {
  const Floats a = {1, 2, 3, 4, 5, 6};
  Floats b(8, -1);
  cblas_somatcopy(CblasRowMajor, CblasTrans, 2, 3, 2, a.data(), 3, b.data(), 3);
  EXPECT_EQ(b, Floats({2, 8, -1, 4, 10, -1, 6, 12}));
}

TEST(Extensions, Im2colAndBack) {
  // One row of 3, a kernel of 2, and a pad of 1: four places.
  Floats im = {1, 2, 3};
  Floats col(9, -1);
  const auto im2col = [&](int mode, int stride) {
    cblas_sim2col(static_cast<CLBlastKernelMode>(mode), 1, 1, 3, 1, 2, 0, 1, 1,
                  stride, 1, 1, im.data(), col.data());
    return col;
  };
  EXPECT_EQ(im2col(CLBlastKernelModeConvolution, 1),
            Floats({1, 2, 3, 0, 0, 1, 2, 3, -1}));
  EXPECT_EQ(im2col(/*CLBlast's own value*/ 141, 1),
            Floats({0, 1, 2, 3, 1, 2, 3, 0, -1}));
  cblas_scol2im(CLBlastKernelModeCrossCorrelation, 1, 1, 3, 1, 2, 0, 1, 1, 1, 1,
                1, col.data(), im.data());
  EXPECT_EQ(im, Floats({3, 6, 9}));
  im2col(CLBlastKernelModeConvolution, 0);
  EXPECT_EQ(complaint, "cblas_sim2col 10");
}

}  // namespace
