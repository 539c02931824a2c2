// The ways to solve a triangular system, and how they halve one.

#ifndef CLBLAST_KERNELS_SOLVE_VARIANTS_H_
#define CLBLAST_KERNELS_SOLVE_VARIANTS_H_

#include <utility>

#include "clblast/kernels/variant.h"

namespace clblast::internal {

// x = inverse(a) * x, for `count` vectors that start `stride` apart
struct VectorSolve {
  const MatrixView& a;
  VectorView x;
  Index count = 1;
  Index stride = 0;
};

// b = alpha * inverse(a) * b, for each entry of a batch
struct MatrixSolve {
  Scalar alpha;
  const MatrixView& a;
  const MatrixView& b;
  Index batch_count;
};

extern const Variant<VectorSolve> kSerialVectorSolve, kSegmentsVectorSolve;
extern const Variant<MatrixSolve> kSerialMatrixSolve, kBlocksMatrixSolve;

struct Part {
  Index first;
  Index size;
};

inline MatrixView BlockOf(const MatrixView& a, Part rows, Part columns) {
  return a.Block(rows.first, columns.first, rows.size, columns.size);
}

// A triangle's unknowns in two parts, in the order in which they are found.
struct Halves {
  Halves(const MatrixView& triangle, Index unit) {
    const Index size = FirstHalf(triangle.rows, unit);
    early = {0, size};
    late = {size, triangle.rows - size};
    if (triangle.structure.upper != 0) std::swap(early, late);
  }

  // Off the diagonal, a dense or packed triangle is a general matrix.
  MatrixView Between(const MatrixView& triangle) const {
    MatrixView block = BlockOf(triangle, late, early);
    if (!triangle.structure.IsBanded()) {
      block.structure = {kUnbounded, kUnbounded, 0,
                         triangle.structure.flags & Structure::kConjugated};
    }
    return block;
  }

  Part early;
  Part late;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_SOLVE_VARIANTS_H_
