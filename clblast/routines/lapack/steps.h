// The steps that factorisations are written in. Each applies to every entry of
// a batch, and does nothing to a matrix that is empty.

#ifndef CLBLAST_ROUTINES_LAPACK_STEPS_H_
#define CLBLAST_ROUTINES_LAPACK_STEPS_H_

#include "absl/functional/function_ref.h"
#include "clblast/kernels/panel/panel.h"

namespace clblast::internal {

inline bool IsEmpty(const MatrixView& a) {
  return a.rows == 0 || a.columns == 0;
}

// The block from (row, column) to the last element.
inline MatrixView From(const MatrixView& a, Index row, Index column) {
  return a.Block(row, column, a.rows, a.columns);
}

inline MatrixView Adjoint(const MatrixView& a) {
  return a.Transposed().Conjugated();
}

// The parts of `a` on each side of the diagonal through its first element.
MatrixView Lower(const MatrixView& a);
MatrixView UnitLower(const MatrixView& a);
MatrixView Upper(const MatrixView& a);

struct Steps {
  MatrixView Scratch(const MatrixView& like, Index rows, Index columns) const {
    return planner.ScratchLike(like, rows, columns, batch_count);
  }
  // How many lines of `size` elements fit a quarter of the scratch that is
  // left.
  Index LinesInScratch(DataType type, Index size) const;

  // Zeros fill what the source lacks.
  void Copy(const MatrixView& source, const MatrixView& destination) const;
  MatrixView CopyToScratch(const MatrixView& source) const;
  void SetZero(const MatrixView& a) const;
  // Ones go down from (row, 0), and all else is zero.
  void SetIdentity(const MatrixView& a, Index row = 0) const;

  // c = alpha a b + beta c
  void Multiply(double alpha, const MatrixView& a, const MatrixView& b,
                double beta, const MatrixView& c) const;
  // b = inverse(triangle) b, or b inverse(triangle)
  void Solve(const MatrixView& triangle, const MatrixView& b) const;
  void SolveOnRight(const MatrixView& triangle, const MatrixView& b) const;

  // As in panel.h.
  void SwapRows(const MatrixView& a, const MatrixView& pivots, Index first,
                Order order = Order::kForwards) const;

  const Planner& planner;
  Index batch_count = 1;
};

// Cuts a batch into parts that leave scratch in proportion to a matrix like `a`
// for each entry. `append` gets the first entry of each.
void ForEachPartOfBatch(
    const Planner& planner, const MatrixView& a, Index batch_count,
    absl::FunctionRef<void(const Steps& steps, Index entry)> append);

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_LAPACK_STEPS_H_
