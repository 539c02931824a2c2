// GEMM on a CPU where C has at most THIN columns or rows. Packing the large
// operand would cost more than the arithmetic, so it is read in place, as a
// matrix is for a vector: each strip of it serves every line of the small one.

#define CPU 1
#define STRUCTURED 0
#define ACROSS (!DOWN)

#include "clblast/kernels/common/cpu_columns.cl"
#include "clblast/kernels/gemm/cpu/piece.cl"

// For the `count` columns of `stored` from `first` on, and each line.
INLINE void AddStrip(Matrix stored, long first, int count, int lines,
                     const Line terms[THIN], Line sums[THIN]) {
  const Matrix strip = Block(stored, 0, first, stored.rows, count);
  const Range rows = {0, stored.rows};
  NO_UNROLL for (int line = 0; line < lines; ++line) {
    Value values[STRIP];
    UNROLL for (int j = 0; j < STRIP; ++j) {
      if (j >= count) continue;
      values[j] = ValueIn(DOWN ? terms + line : sums + line, first + j);
    }
    AddColumns(strip, count, rows, values, terms + line, sums + line, values);
    UNROLL for (int j = 0; j < STRIP; ++j) {
      if (ACROSS && j < count) SetValue(sums + line, first + j, values[j]);
    }
  }
}

OUTLINED void RunPiece(const Gemm* gemm, Piece piece, bool is_tall) {
  Line terms[THIN] ALIGNED(128);
  Line sums[THIN] ALIGNED(128);
  const Task task = FindPiece(*gemm, piece, 16, 16);
  if (!task.is_needed) return;
  const Matrix large = is_tall ? task.a : task.b;
  const Matrix small = is_tall ? task.b : task.a;
  const Matrix c = is_tall ? task.output.c : Transposed(task.output.c);
  const int lines = small.rows;

  NO_UNROLL for (int line = 0; line < lines; ++line) {
    ClearLine(sums + line, large.rows);
  }
  NO_UNROLL for (long p = task.depth.begin; p < task.depth.end; p += ROWS) {
    const long depth = min((long)ROWS, task.depth.end - p);
    NO_UNROLL for (int line = 0; line < lines; ++line) {
      const Strided row = {Address(small, line, p), depth, small.column_stride,
                           Has(small, kConjugated)};
      ReadLine(row, terms + line);
    }
    const Matrix layer = Block(large, 0, p, large.rows, depth);
    const Matrix stored = DOWN ? layer : Transposed(layer);
    long first = 0;
    NO_UNROLL for (; first + STRIP <= stored.columns; first += STRIP) {
      AddStrip(stored, first, STRIP, lines, terms, sums);
    }
    NO_UNROLL for (; first < stored.columns; ++first) {
      AddStrip(stored, first, 1, lines, terms, sums);
    }
  }
  NO_UNROLL for (int line = 0; line < lines; ++line) {
    UpdateFromLine(Address(c, 0, line), c.row_stride, c.rows,
                   task.output.epilogue, sums + line);
  }
}

kernel GROUP_SIZE(1) void GemmThin(GEMM_PARAMETERS, long is_tall,
                                   QUEUE_PARAMETERS) {
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  FOR_EACH_PIECE (piece) RunPiece(&gemm, piece, is_tall);
}
