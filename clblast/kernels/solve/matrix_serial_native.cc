#include "clblast/kernels/solve/matrix_serial_native.h"

#include <algorithm>

#include "clblast/kernels/common/native.h"

namespace clblast::internal {
namespace {

constexpr Index kMaxRows = 128;

// With its rows and columns reversed, an upper triangle is a lower one.
template <typename Real>
StridedMatrix<Real> Open(Real* buffer, const MatrixLayout& layout,
                         bool reverses_rows, bool reverses_columns) {
  StridedMatrix<Real> m = {buffer + layout.offset, layout.row_stride,
                           layout.column_stride};
  if (reverses_rows) {
    m = {&m(layout.rows - 1, 0), -m.row_stride, m.column_stride};
  }
  if (reverses_columns) {
    m = {&m(0, layout.columns - 1), m.row_stride, -m.column_stride};
  }
  return m;
}

// A lane for each right-hand side.
template <typename Real, int kBytes>
class SerialSolve {
 public:
  static void Run(NativeArguments arguments) {
    const auto a_layout = arguments.NextValue<MatrixLayout>();
    const auto b_layout = arguments.NextValue<MatrixLayout>();
    arguments.NextValue<Index>();  // The columns of a group.
    const auto alpha = arguments.NextValue<Real>();
    const bool is_upper = a_layout.structure.upper != 0;
    const bool is_unit = a_layout.structure.Has(Structure::kUnitDiagonal);
    const auto a =
        Open(arguments.NextBuffer<Real>(), a_layout, is_upper, is_upper);
    const auto b =
        Open(arguments.NextBuffer<Real>(), b_layout, is_upper, false);
    WithRegisters<kBytes>::Run([&] {
      for (Index first = 0; first < b_layout.columns; first += kLanes) {
        Solve(a, is_unit, alpha, b.From(0, first), b_layout.rows,
              std::min<Index>(kLanes, b_layout.columns - first));
      }
    });
  }

 private:
  static constexpr int kLanes = kBytes / sizeof(Real);
  using Row = Lanes<Real, kLanes>;

  static void Solve(StridedMatrix<Real> a, bool is_unit, Real alpha,
                    StridedMatrix<Real> b, Index rows, Index columns) {
    Row x[kMaxRows];
    for (Index i = 0; i < rows; ++i) {
      // Lanes past the edge repeat the last column, and are never stored.
      Row row = {};
      Unroll<kLanes>(
          [&](int j) { row[j] = b(i, j < columns ? j : columns - 1); });
      x[i] = alpha * row;
    }
    Index first = 0;
    for (; first < rows % 2; ++first) Substitute<1>(a, is_unit, first, x);
    for (; first < rows % 8; first += 2) Substitute<2>(a, is_unit, first, x);
    for (; first < rows; first += 8) Substitute<8>(a, is_unit, first, x);
    for (Index j = 0; j < columns; ++j) {
      for (Index i = 0; i < rows; ++i) b(i, j) = x[i][j];
    }
  }

  // Finds `kCount` unknowns from `first` on, in place of their equations' sums.
  template <int kCount>
  static void Substitute(const StridedMatrix<Real>& a, bool is_unit,
                         Index first, Row* x) {
    Row sums[kCount];
    Unroll<kCount>([&](auto r) { sums[r] = x[first + r]; });
    for (Index j = 0; j < first; ++j) {
      Unroll<kCount>([&](auto r) { sums[r] -= a(first + r, j) * x[j]; });
    }
    Unroll<kCount>([&](auto q) {
      if (!is_unit) sums[q] /= a(first + q, first + q);
      x[first + q] = sums[q];
      Unroll<kCount>([&](auto r) {
        if (r > q) sums[r] -= a(first + r, first + q) * sums[q];
      });
    });
  }
};

}  // namespace

NativeKernel NativeSerialSolve(const Planner& planner, const MatrixView& b) {
  const Index lanes = IsDouble(planner.precision) ? 4 : 8;
  // A row takes a cycle for two terms, two for each lane, and ten to divide.
  const double cycles = 1.0 * b.rows * CeilDiv(b.columns, lanes) *
                        (b.rows / 4.0 + 2 * lanes + 10);
  // The OpenCL kernel, with its wider strips, takes half as long.
  return b.rows <= kMaxRows && cycles <= 2 * kNativeLeadCycles
             ? NativeKernelFor<SerialSolve>(planner)
             : nullptr;
}

}  // namespace clblast::internal
