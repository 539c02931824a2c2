// What the matvec kernels share: their arguments, where results go, and the
// diagonal.

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/strided.cl"

// The twin of MatvecLayout in launch.h.
typedef struct {
  MatrixLayout a;
  VectorLayout x;
  VectorLayout y;
  long tile_rows;
  long tile_columns;
  long row_tiles;
  long first_across_split;
  long log_group_m;
  long partials;
} MatvecLayout;

// `output` is y's buffer, or the scratch if there are partial sums.
#define MATVEC_PARAMETERS                                                   \
  global Element *a_buffer, global Element *x_buffer, global uchar *output, \
      MatvecLayout layout, Value alpha, Value beta

INLINE void StoreSum(global uchar* output, MatvecLayout layout, Value alpha,
                     Value beta, long split, long i, Value sum) {
  if (layout.partials < 0) {
    Update(Place(OpenVector((global Element*)output, layout.y), i),
           (Epilogue){alpha, beta}, sum);
  } else {
    ((global Value*)(output + layout.partials))[split * layout.y.size + i] =
        sum;
  }
}

// A unit or mirrored diagonal is left out of the tiles, and added once.
INLINE bool HasOwnDiagonal(Matrix s) {
  return Has(s, kMirrored | kUnitDiagonal);
}

INLINE Matrix WithoutOwnDiagonal(Matrix s) {
  if (HasOwnDiagonal(s) && s.structure.upper == 0) s.structure.upper = -1;
  if (HasOwnDiagonal(s) && s.structure.lower == 0) s.structure.lower = -1;
  return s;
}

// The diagonal's term in row `i` of s x.
INLINE Value DiagonalTerm(Matrix s, Strided x, long i) {
  const long j = i + s.structure.shift;
  if (!HasOwnDiagonal(s) || j < 0 || j >= s.columns) return ZERO;
  return Scale(At(s, i, j), ValueAt(x, j));
}
