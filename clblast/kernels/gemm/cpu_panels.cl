// Packs operands for the CPU kernel. A panel is `width` rows by up to KWG steps
// of k. For each k it has the rows' real parts and then, if they are complex,
// their imaginary parts. Rows past an operand's edge hold zeros or
// repeated values: their sums are never stored.

#ifndef CLBLAST_KERNELS_GEMM_CPU_PANELS_CL_
#define CLBLAST_KERNELS_GEMM_CPU_PANELS_CL_

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/vector.cl"

// Whole vectors are stored even where the width ends inside one. Stores go in
// rising order so that later ones repair that, and this is room for the last.
#define PANEL_REALS(width) (KWG * PARTS * (width) + LANES)

// From LANES columns whose rows are neighbours in memory.
INLINE void CopyColumns(Matrix block, int width, Real* to) {
  const bool conjugated = Has(block, kConjugated);
  for (int p = 0; p < block.columns; ++p, to += PARTS * width) {
    const global Element* from = block.data + p * block.column_stride;
    UNROLL for (int i = 0; i + LANES <= width; i += LANES) {
      const Vector vector = VectorConjugateIf(conjugated, LoadVector(from + i));
      UNROLL for (int part = 0; part < PARTS; ++part) {
        STORE_LANES(vector.part[part], to + part * width + i);
      }
    }
    Value rest[LANES];
    UNROLL for (int i = 0; i < width % LANES; ++i) {
      rest[i] = ConjugateIf(conjugated, Load(from + width / LANES * LANES + i));
    }
    UNROLL for (int i = 0; i < width % LANES; ++i) {
      to[width / LANES * LANES + i] = RealPart(rest[i]);
      if (COMPLEX) {
        to[width + width / LANES * LANES + i] = ImaginaryPart(rest[i]);
      }
    }
  }
}

// From LANES columns that are neighbours in memory.
INLINE void TransposeRows(Matrix block, int width, Real* to) {
  const int last_row = block.rows - 1;
  // The last square goes first: it may run over into the others' places.
  NO_UNROLL for (int i = (width - 1) / LANES * LANES; i >= 0; i -= LANES) {
    Vector square[LANES];
    UNROLL for (int row = 0; row < LANES; ++row) {
      const global Element* from =
          block.data +
          min(i + MIN(row, width - 1), last_row) * block.row_stride;
      PREFETCH(from + 4 * LANES);
      square[row] =
          VectorConjugateIf(Has(block, kConjugated), LoadVector(from));
    }
    TransposeSquare(square);
    UNROLL for (int p = 0; p < LANES; ++p) {
      UNROLL for (int part = 0; part < PARTS; ++part) {
        STORE_LANES(square[p].part[part], to + (p * PARTS + part) * width + i);
      }
    }
  }
}

INLINE void GatherElements(Matrix block, int width, Real* to) {
  const bool is_plain = IsPlain(block);
  NO_UNROLL for (int p = 0; p < block.columns; ++p, to += PARTS * width) {
    UNROLL for (int i = 0; i < PARTS * width; ++i) to[i] = 0;
    NO_UNROLL for (int i = 0; i < block.rows; ++i) {
      const Value value = is_plain ? PlainAt(block, i, p) : At(block, i, p);
      to[i] = RealPart(value);
      if (COMPLEX) to[width + i] = ImaginaryPart(value);
    }
  }
}

// Packs all of `operand` into consecutive panels.
INLINE void PackPanels(Matrix operand, int width, Real* panels) {
  const int row_steps = CEIL_DIV(operand.rows, width);
  const int depth_steps = CEIL_DIV(operand.columns, LANES);
  // The inner loop follows the operand's memory.
  const bool by_columns = operand.row_stride == 1;
  for (int outer = 0; outer < (by_columns ? depth_steps : row_steps); ++outer) {
    for (int inner = 0; inner < (by_columns ? row_steps : depth_steps);
         ++inner) {
      const int panel = by_columns ? inner : outer;
      const int p = (by_columns ? outer : inner) * LANES;
      const Matrix block =
          Resolve(Block(operand, panel * width, p, width, LANES));
      Real* to = panels + panel * PANEL_REALS(width) + p * PARTS * width;
      const bool is_plain = IsPlain(block);
      if (is_plain && block.row_stride == 1 && block.rows == width) {
        CopyColumns(block, width, to);
      } else if (is_plain && block.column_stride == 1 &&
                 block.columns == LANES) {
        TransposeRows(block, width, to);
      } else {
        GatherElements(block, width, to);
      }
    }
  }
}

#endif  // CLBLAST_KERNELS_GEMM_CPU_PANELS_CL_
