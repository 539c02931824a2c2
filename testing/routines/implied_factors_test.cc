// A 1 or a 0 that is only implied is never multiplied: zero times an infinity
// is NaN. The sweeps check which elements an infinity reaches. These tests
// check that it spares the other part of a complex number.

#include <cmath>
#include <functional>
#include <vector>

#include "gmock/gmock.h"
#include "testing/harness/api_call.h"
#include "testing/routines/gpu_forms.h"

namespace clblast::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::IsNan;

constexpr Layout kCol = Layout::kColMajor;
constexpr Transpose kNo = Transpose::kNo;
constexpr Diagonal kUnit = Diagonal::kUnit;
constexpr StatusCode kOk = StatusCode::kSuccess;
constexpr Float2 kInfinite(INFINITY, 1);

cl_command_queue* Queue() { return &Device().queue(); }

// An n x n matrix in any storage, and two columns that are zero but for one
// infinity. That meets the diagonal in the result's element of the same place.
struct Problem {
  cl::Buffer Columns() const {
    std::vector<Float2> values(2 * n);
    values[place] = kInfinite;
    return Upload(values);
  }
  Float2 ResultIn(const cl::Buffer& buffer) const {
    return Download<Float2>(buffer)[place];
  }

  Triangle triangle;
  size_t n;
  size_t place = n / 2;
  cl::Buffer a = Upload(std::vector<Float2>(n * n, {2, 5}));
};

void ForEachProblem(const std::function<void(const Problem&)>& test) {
  for (const Triangle triangle : {Triangle::kLower, Triangle::kUpper}) {
    for (const size_t n : {1, 5, 70}) {
      SCOPED_TRACE(n);
      test({triangle, n});
    }
  }
}

void ApplyUnitTriangleToVector(const Problem& p) {
  for (const Transpose op : {kNo, Transpose::kConjugate}) {
    for (auto* dense : {Trmv<Float2>, Trsv<Float2>}) {
      const cl::Buffer x = p.Columns();
      ASSERT_EQ(dense(kCol, p.triangle, op, kUnit, p.n, p.a(), 0, p.n, x(), 0,
                      1, Queue(), nullptr),
                kOk);
      EXPECT_EQ(p.ResultIn(x), kInfinite);
    }
    for (auto* banded : {Tbmv<Float2>, Tbsv<Float2>}) {
      const cl::Buffer x = p.Columns();
      ASSERT_EQ(banded(kCol, p.triangle, op, kUnit, p.n, p.n / 2, p.a(), 0, p.n,
                       x(), 0, 1, Queue(), nullptr),
                kOk);
      EXPECT_EQ(p.ResultIn(x), kInfinite);
    }
    for (auto* packed : {Tpmv<Float2>, Tpsv<Float2>}) {
      const cl::Buffer x = p.Columns();
      ASSERT_EQ(packed(kCol, p.triangle, op, kUnit, p.n, p.a(), 0, x(), 0, 1,
                       Queue(), nullptr),
                kOk);
      EXPECT_EQ(p.ResultIn(x), kInfinite);
    }
  }
}

void ApplyUnitTriangleToMatrix(const Problem& p) {
  for (auto* routine : {Trmm<Float2>, Trsm<Float2>}) {
    const cl::Buffer b = p.Columns();
    ASSERT_EQ(routine(kCol, Side::kLeft, p.triangle, kNo, kUnit, p.n, 2, 1,
                      p.a(), 0, p.n, b(), 0, p.n, Queue(), nullptr),
              kOk);
    EXPECT_EQ(p.ResultIn(b), kInfinite);
  }
}

void ApplyHermitianToVector(const Problem& p) {
  const Float2 one = 1;
  const cl::Buffer x = p.Columns(), y = p.Columns();
  ASSERT_EQ(Hemv(kCol, p.triangle, p.n, one, p.a(), 0, p.n, x(), 0, 1, one, y(),
                 0, 1, Queue()),
            kOk);
  EXPECT_EQ(p.ResultIn(y), Float2(INFINITY, 3));
  ASSERT_EQ(Hbmv(kCol, p.triangle, p.n, p.n / 2, one, p.a(), 0, p.n, x(), 0, 1,
                 one, y(), 0, 1, Queue()),
            kOk);
  EXPECT_EQ(p.ResultIn(y), Float2(INFINITY, 5));
  ASSERT_EQ(Hpmv(kCol, p.triangle, p.n, one, p.a(), 0, x(), 0, 1, one, y(), 0,
                 1, Queue()),
            kOk);
  EXPECT_EQ(p.ResultIn(y), Float2(INFINITY, 7));
}

void ApplyHermitianToMatrix(const Problem& p) {
  for (const float beta : {0, 3}) {
    const cl::Buffer b = p.Columns(), left = p.Columns(), right = p.Columns();
    ASSERT_EQ(Hemm(kCol, Side::kLeft, p.triangle, p.n, 2, Float2(2), p.a(), 0,
                   p.n, b(), 0, p.n, Float2(beta), left(), 0, p.n, Queue()),
              kOk);
    EXPECT_EQ(p.ResultIn(left), Float2(INFINITY, 4 + beta));
    ASSERT_EQ(Hemm(Layout::kRowMajor, Side::kRight, p.triangle, 2, p.n,
                   Float2(2), p.a(), 0, p.n, b(), 0, p.n, Float2(beta), right(),
                   0, p.n, Queue()),
              kOk);
    EXPECT_EQ(p.ResultIn(right), Float2(INFINITY, 4 + beta));
  }
}

TEST(ImpliedFactorsTest, AUnitDiagonalInLevel2) {
  ForEachProblem(ApplyUnitTriangleToVector);
}

TEST(ImpliedFactorsTest, AUnitDiagonalInLevel3) {
  ForEachProblem(ApplyUnitTriangleToMatrix);
}

TEST(ImpliedFactorsTest, ARealDiagonalInLevel2) {
  ForEachProblem(ApplyHermitianToVector);
}

TEST(ImpliedFactorsTest, ARealDiagonalInLevel3) {
  ForEachProblem(ApplyHermitianToMatrix);
}

TEST(ExhaustiveImpliedFactorsTest, DiagonalsInEachForm) {
  for (auto* test : {ApplyUnitTriangleToVector, ApplyUnitTriangleToMatrix,
                     ApplyHermitianToVector, ApplyHermitianToMatrix}) {
    InEachForm([test] { ForEachProblem(test); });
  }
}

TEST(ImpliedFactorsTest, ARealScalarScalesEachPartAlone) {
  InEachForm([] {
    const cl::Buffer x = Upload<Float2>({kInfinite}), y = Upload<Float2>({0});
    const Float2 two = 2;
    const size_t offset = 0;
    ASSERT_EQ(Axpy(1, Float2(1), x(), 0, 1, y(), 0, 1, Queue()), kOk);
    EXPECT_THAT(Download<Float2>(y), ElementsAre(kInfinite));
    ASSERT_EQ(
        AxpyBatched(1, &two, x(), &offset, 1, y(), &offset, 1, 1, Queue()),
        kOk);
    EXPECT_THAT(Download<Float2>(y), ElementsAre(Float2(INFINITY, 3)));
    ASSERT_EQ(Scal(1, two, x(), 0, 1, Queue()), kOk);
    EXPECT_THAT(Download<Float2>(x), ElementsAre(Float2(INFINITY, 2)));
  });
}

// As in the reference BLAS.
TEST(ImpliedFactorsTest, ScalByZeroSpreadsNanToBothParts) {
  const cl::Buffer x = Upload<Float2>({{NAN, 1}, kInfinite});
  ASSERT_EQ(Scal(2, Float2(0), x(), 0, 1, Queue()), kOk);
  EXPECT_THAT(Download<float>(x), Each(IsNan()));
}

TEST(ImpliedFactorsTest, AlphaDoesNotReachRowsOutsideTheBand) {
  const cl::Buffer ones = Upload<float>({1}), y = Upload<float>({1, 2, 3});
  ASSERT_EQ(Gbmv(kCol, kNo, 3, 1, 0, 0, INFINITY, ones(), 0, 1, ones(), 0, 1,
                 2.0f, y(), 0, 1, Queue()),
            kOk);
  EXPECT_THAT(Download<float>(y), ElementsAre(INFINITY, 4, 6));
}

TEST(ImpliedFactorsTest, AWeightDoesNotMultiplyThePadding) {
  InEachForm([] {
    const cl::Buffer image = Upload<float>({1, 2, 3}),
                     weights = Upload<float>({1, 1, 1, INFINITY, 10, 100}),
                     result = Upload(std::vector<float>(6));
    ASSERT_EQ(Convgemm<float>(KernelMode::kCrossCorrelation, 1, 1, 3, 1, 3, 0,
                              1, 1, 1, 1, 1, 2, 1, image(), 0, weights(), 0,
                              result(), 0, Queue()),
              kOk);
    EXPECT_THAT(Download<float>(result),
                ElementsAre(3, 6, 5, 210, INFINITY, INFINITY));
  });
}

}  // namespace
}  // namespace clblast::testing
