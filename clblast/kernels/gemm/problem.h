// c = alpha * a * b + beta * c, for each entry of a batch.

#ifndef CLBLAST_KERNELS_GEMM_PROBLEM_H_
#define CLBLAST_KERNELS_GEMM_PROBLEM_H_

#include <algorithm>

#include "clblast/core/plan.h"
#include "clblast/kernels/product/fusion.h"

namespace clblast::internal {

// `a` and `b` have one type, a leading dimension and any structure, unless a
// variant decodes. `c` has a type with the same accumulator, and only what it
// stores is touched.
struct GemmProblem {
  Factor alpha;
  MatrixView a;
  MatrixView b;
  Factor beta;
  MatrixView c;
  Index batch_count = 1;
  // With one, `c` is general, has any strides, and is only written.
  FusionView fusion = {};  // NOLINT(readability-redundant-member-init)

  Index m() const { return c.rows; }
  Index n() const { return c.columns; }
  Index k() const { return a.columns; }
  ProgramTypes types() const { return fusion.AddedTo({b.type, c.type}); }

  bool HasGeneralOperands() const {
    return a.structure.IsGeneral() && b.structure.IsGeneral();
  }

  // Whether a kernel can keep the offsets within a tile in 32 bits.
  bool HasShortStrides() const {
    return std::max({a.row_stride, a.column_stride, b.row_stride,
                     b.column_stride}) <= Index{1} << 24;
  }

  bool IsTall() const { return m() >= n(); }

  // As C's long side by k.
  MatrixView LargeOperand() const { return IsTall() ? a : b.Transposed(); }

  // Whether some tiles of C take less work than others.
  bool IsUneven() const {
    return !c.structure.IsGeneral() || a.structure.IsTriangular() ||
           b.structure.IsTriangular();
  }

  GemmProblem Transposed() const {
    return {alpha,          b.Transposed(), a.Transposed(),     beta,
            c.Transposed(), batch_count,    fusion.Transposed()};
  }

  // The terms from step `p` on, `depth` at most.
  GemmProblem Layer(Index p, Index depth) const {
    GemmProblem layer = *this;
    layer.a = a.Block(0, p, a.rows, depth);
    layer.b = b.Block(p, 0, depth, b.columns);
    return layer;
  }

  // The copies that a packed operand needs: one if all entries share it.
  Index DistinctEntries(const MatrixView& operand) const {
    const bool is_shared =
        operand.batch_stride == 0 && operand.batch_table == kNoTable;
    return is_shared ? 1 : batch_count;
  }
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_PROBLEM_H_
