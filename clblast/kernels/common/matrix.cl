// The device's side of core/view.h: matrices of any strides and structure.

#include "clblast/kernels/common/value.cl"

// Only the programs that are given packed matrices pay for their addressing.
#ifndef SUPPORTS_PACKED
#define SUPPORTS_PACKED 0
#endif

enum {
  kConjugated = 1,
  kMirrored = 2,
  kHermitian = 4,
  kUnitDiagonal = 8,
};

typedef struct {
  long lower;
  long upper;
  long shift;
  long flags;
} Structure;

typedef struct {
  long offset;
  long rows;
  long columns;
  long row_stride;
  long column_stride;
  long row_growth;
  long column_growth;
  long batch_stride;
  long batch_table;
  Structure structure;
  long origin;
} MatrixLayout;

typedef struct {
  global Element* data;
  long rows;
  long columns;
  long row_stride;
  long column_stride;
  long row_growth;
  long column_growth;
  Structure structure;
} Matrix;

typedef struct {
  long begin;
  long end;
} Range;

// In elements, to one entry of a batch.
INLINE long OffsetOf(MatrixLayout layout, const global long* table,
                     long entry) {
  const long offset = layout.offset + entry * layout.batch_stride;
  return layout.batch_table < 0 ? offset
                                : offset + table[layout.batch_table + entry];
}

INLINE Matrix OpenMatrix(global Element* buffer, MatrixLayout layout,
                         const global long* table, long entry) {
  const Matrix matrix = {buffer + OffsetOf(layout, table, entry),
                         layout.rows,
                         layout.columns,
                         layout.row_stride,
                         layout.column_stride,
                         layout.row_growth,
                         layout.column_growth,
                         layout.structure};
  return matrix;
}

INLINE bool Has(Matrix m, int flags) {
  return (m.structure.flags & flags) != 0;
}

INLINE global Element* Address(Matrix m, long row, long column) {
  long offset = row * m.row_stride + column * m.column_stride;
  if (SUPPORTS_PACKED) {
    offset += (m.row_growth * row * (row - 1) +
               m.column_growth * column * (column - 1)) /
              2;
  }
  return m.data + offset;
}

// The block at (row, column), cut off at the edges of `m`.
INLINE Matrix Block(Matrix m, long row, long column, long rows, long columns) {
  m.data = Address(m, row, column);
  if (SUPPORTS_PACKED) {
    m.row_stride += m.row_growth * row;
    m.column_stride += m.column_growth * column;
  }
  m.rows = min(rows, m.rows - row);
  m.columns = min(columns, m.columns - column);
  m.structure.shift += row - column;
  return m;
}

INLINE Matrix Transposed(Matrix m) {
  const Structure structure = {m.structure.upper, m.structure.lower,
                               -m.structure.shift, m.structure.flags};
  const Matrix transposed = {m.data,          m.columns,    m.rows,
                             m.column_stride, m.row_stride, m.column_growth,
                             m.row_growth,    structure};
  return transposed;
}

INLINE long DiagonalOf(Matrix m, long row, long column) {
  return row - column + m.structure.shift;
}

INLINE bool IsStored(Matrix m, long row, long column) {
  const long diagonal = DiagonalOf(m, row, column);
  return diagonal <= m.structure.lower && diagonal >= -m.structure.upper;
}

INLINE bool StoresNothing(Matrix m) {
  return DiagonalOf(m, 0, m.columns - 1) > m.structure.lower ||
         DiagonalOf(m, m.rows - 1, 0) < -m.structure.upper;
}

// The columns that are stored in some row of `m`.
INLINE Range StoredColumns(Matrix m) {
  const Structure s = m.structure;
  const Range range = {max(0L, s.shift - s.lower),
                       min(m.columns, m.rows + s.shift + s.upper)};
  return range;
}

// The rows that are stored in one column of `m`.
INLINE Range StoredRows(Matrix m, long column) {
  return StoredColumns(Transposed(Block(m, 0, column, m.rows, 1)));
}

// True if every element is simply what its address holds, or the conjugate.
INLINE bool IsPlain(Matrix m) {
  const bool has_diagonal =
      DiagonalOf(m, 0, m.columns - 1) <= 0 && DiagonalOf(m, m.rows - 1, 0) >= 0;
  return IsStored(m, 0, m.columns - 1) && IsStored(m, m.rows - 1, 0) &&
         !(has_diagonal && Has(m, kHermitian | kUnitDiagonal));
}

// The same values, read from the mirror image if that is where they all are.
// Only blocks that cross the diagonal of a symmetric matrix are then not plain.
// Not for packed matrices.
INLINE Matrix Resolve(Matrix m) {
  if (!Has(m, kMirrored) || !StoresNothing(m)) return m;
  const Structure structure = m.structure;
  const long row_stride = m.row_stride;
  m.data = Address(m, -structure.shift, structure.shift);
  m.row_stride = m.column_stride;
  m.column_stride = row_stride;
  m.structure.lower = structure.upper;
  m.structure.upper = structure.lower;
  if (Has(m, kHermitian)) m.structure.flags ^= kConjugated;
  return m;
}

// An element of a plain matrix.
INLINE Value PlainAt(Matrix m, long row, long column) {
  return ConjugateIf(Has(m, kConjugated), Load(Address(m, row, column)));
}

// Any element of any matrix; zero beyond its edges.
INLINE Value At(Matrix m, long row, long column) {
  if (row >= m.rows || column >= m.columns) return ZERO;
  const bool on_diagonal = DiagonalOf(m, row, column) == 0;
  if (on_diagonal && Has(m, kUnitDiagonal)) return ONE;
  const bool mirrored = !IsStored(m, row, column);
  const long i = mirrored ? column - m.structure.shift : row;
  const long j = mirrored ? row + m.structure.shift : column;
  if (mirrored && !(Has(m, kMirrored) && IsStored(m, i, j))) return ZERO;
  const Value value = PlainAt(m, i, j);
  if (!Has(m, kHermitian)) return value;
  return on_diagonal ? FromReal(RealPart(value)) : ConjugateIf(mirrored, value);
}
