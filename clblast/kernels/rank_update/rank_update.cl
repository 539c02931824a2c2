// Adds one or two outer products to what a column-major matrix stores. A
// work-group of GROUP_M x GROUP_N work-items has a tile; a work-item has RUNS
// vectors of rows by COLUMNS. The matrix is the block at (first_row,
// first_column) of the whole.

#define SUPPORTS_PACKED 1

#include "clblast/kernels/common/cpu_edge.cl"
#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/strided.cl"

#define TILE_ROWS (GROUP_M * RUNS * LANES)

#define UPDATE_PARAMETERS                                                 \
  global Element *a_buffer, MatrixLayout a_layout, long first_row,        \
      long first_column, global Element *u_buffer, VectorLayout u_layout, \
      global Element *v_buffer, VectorLayout v_layout, Value alpha

INLINE void AddToElement(Matrix a, long row, long column, Value term) {
  global Element* to = Address(a, row, column);
  if (COMPLEX && Has(a, kHermitian) && DiagonalOf(a, row, column) == 0) {
    // The old imaginary part could be anything, and is not even loaded.
    Store(to, FromReal(*(global Real*)to + RealPart(term)));
  } else {
    Store(to, Load(to) + term);
  }
}

// Adds `terms` to those of the elements from (row, column) down that are
// stored.
INLINE void AddToRaggedRun(Matrix a, long row, long column,
                           const Vector terms) {
  FOR_EACH_ON_GPU(
      lane, LANES, if (row + lane < a.rows && IsStored(a, row + lane, column)) {
        AddToElement(a, row + lane, column, LaneOf(&terms, lane));
      });
}

// The rows in which all of a strip's columns are stored, and off a real
// diagonal.
INLINE Range WholeRows(Matrix strip) {
  if (Has(strip, kHermitian) && strip.structure.upper == 0) {
    strip.structure.upper = -1;
  }
  if (Has(strip, kHermitian) && strip.structure.lower == 0) {
    strip.structure.lower = -1;
  }
  const Range rows = {StoredRows(strip, strip.columns - 1).begin,
                      StoredRows(strip, 0).end};
  return rows;
}

#if CPU

INLINE void AddToFirst(global Element* column, Strided u, long i, int count,
                       Value factor) {
  const Vector us =
      VectorConjugateIf(u.conjugated, LoadFirst(u.data + i, count));
  StoreFirst(
      column + i, count,
      VectorMultiplyAdd(us, Broadcast(factor), LoadFirst(column + i, count)));
}

// A CPU's caches take one stream of stores twice as fast as several, and best
// if no vector crosses a line. `u` is dense.
INLINE void AddDownColumn(Matrix column, Strided u, Value factor) {
  const Range rows = WholeRows(column);
  global Element* to = column.data;
  const long unaligned = -((size_t)(to + rows.begin) / sizeof(Element)) % LANES;
  long i = min(rows.begin + unaligned, rows.end);
  if (i > rows.begin) AddToFirst(to, u, rows.begin, i - rows.begin, factor);
#pragma unroll 4
  for (; i + LANES <= rows.end; i += LANES) {
    const Vector us = VectorConjugateIf(u.conjugated, LoadVector(u.data + i));
    StoreVector(to + i,
                VectorMultiplyAdd(us, Broadcast(factor), LoadVector(to + i)));
  }
  if (i < rows.end) AddToFirst(to, u, i, rows.end - i, factor);

  const long diagonal = -column.structure.shift;
  if (Has(column, kHermitian) && diagonal >= 0 && diagonal < column.rows) {
    AddToElement(column, diagonal, 0, Multiply(ValueAt(u, diagonal), factor));
  }
}

#endif

// The sizes of products that have neither underflowed nor overflowed.
#if DOUBLE
#define LEAST 0x1p-1022
#define MOST 0x1p1022
#else
#define LEAST 0x1p-126f
#define MOST 0x1p126f
#endif

// Whether alpha times a column's factor might overflow or underflow. Both are
// then on one side of 1, so alpha times a row's factor does so only if the
// whole term does.
INLINE bool GoesToRows(Value alpha, Value factor) {
  // Bits are nearly logarithms. These bounds are the same for all columns.
  const Bits one = BitsOf(1), growth = SizeBits(alpha) - one;
  const Bits above = growth < 0 ? 0 : max(one, BitsOf(MOST) - growth);
  const Bits below =
      growth < 0 ? min(one, BitsOf(LEAST) - growth) : BitsOf(INFINITY);
  return !CONVERTS && SizeBits(factor) > above && SizeBits(factor) < below;
}

INLINE Value TermInRange(Value alpha, Value of_row, Value of_column) {
  const bool to_row = GoesToRows(alpha, of_column);
  return Multiply(Scale(alpha, to_row ? of_row : of_column),
                  to_row ? of_column : of_row);
}

// The slow way for a strip, whose corner is at (row, column) of the whole.
INLINE void AddInRange(Matrix strip, long row, long column, Strided u,
                       Strided v, Value alpha, bool adds_adjoint) {
  NO_UNROLL for (int j = 0; j < strip.columns; ++j) {
    const Range rows = StoredRows(strip, j);
    NO_UNROLL for (long i = rows.begin + LocalId() % GROUP_M; i < rows.end;
                   i += GROUP_M) {
      Value term =
          TermInRange(alpha, ValueAt(u, row + i), ValueAt(v, column + j));
      if (adds_adjoint) {
        term += Conjugate(
            TermInRange(alpha, ValueAt(v, row + i), ValueAt(u, column + j)));
      }
      AddToElement(strip, i, j, term);
    }
  }
}

// a += alpha u v^T, and with `adds_adjoint` its conjugate transpose too.
INLINE void AddOuterProducts(Matrix a, long first_row, long first_column,
                             Strided u, Strided v, Value alpha,
                             bool adds_adjoint) {
  const uint row_tiles = CEIL_DIV(a.rows, TILE_ROWS);
  const long row = (long)((uint)get_group_id(0) % row_tiles) * TILE_ROWS;
  const long column = ((long)((uint)get_group_id(0) / row_tiles) * GROUP_N +
                       LocalId() / GROUP_M) *
                      COLUMNS;
  const Matrix strip = Block(a, row, column, TILE_ROWS, COLUMNS);
  if (strip.columns <= 0 || StoresNothing(strip)) return;

  Value v_factors[COLUMNS];
  Value u_factors[COLUMNS];
  global Element* columns[COLUMNS];
  size_t address_bits = 0;
  bool is_far = false;
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    const long at = first_column + column + min((long)j, strip.columns - 1);
    v_factors[j] = ValueAt(v, at);
    u_factors[j] = adds_adjoint ? ValueAt(u, at) : ZERO;
    is_far |= GoesToRows(alpha, v_factors[j]);
    is_far |= GoesToRows(alpha, u_factors[j]);
    columns[j] = Address(strip, 0, j);
    address_bits |= (size_t)columns[j];
  }
  if (is_far) {
    AddInRange(strip, first_row + row, first_column + column, u, v, alpha,
               adds_adjoint);
    return;
  }
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    v_factors[j] = Scale(alpha, v_factors[j]);
    if (adds_adjoint) u_factors[j] = Conjugate(Scale(alpha, u_factors[j]));
  }
#if CPU
  if (GROUP_M == 1 && !adds_adjoint && u.stride == 1) {
    NO_UNROLL for (int j = 0; j < strip.columns; ++j) {
      AddDownColumn(Block(strip, 0, j, strip.rows, 1),
                    Slice(u, first_row + row, strip.rows), v_factors[j]);
    }
    return;
  }
#endif
  const bool is_aligned = IsAligned(address_bits);
  const Range whole = WholeRows(strip);
  const long end = StoredRows(strip, strip.columns - 1).end;
  const long begin =
      StoredRows(strip, 0).begin / (GROUP_M * LANES) * (GROUP_M * LANES);

  for (long i = begin + LocalId() % GROUP_M * LANES; i < end;
       i += GROUP_M * LANES) {
    const Vector us = Read(u, first_row + row + i);
    const Vector vs =
        adds_adjoint ? VectorConjugateIf(true, Read(v, first_row + row + i))
                     : us;
    const bool is_whole = i >= whole.begin && i + LANES <= whole.end;
    // All the loads come before the stores, which might alias them.
    Vector sums[COLUMNS];
    UNROLL for (int j = 0; j < COLUMNS; ++j) {
      sums[j] = Broadcast(ZERO);
      if (is_whole && j < strip.columns) {
        sums[j] = is_aligned ? LoadAlignedVector(columns[j] + i)
                             : LoadVector(columns[j] + i);
      }
    }
    UNROLL FOR_EACH(
        j, COLUMNS, if (j < strip.columns) {
          Vector terms =
              VectorMultiplyAdd(us, Broadcast(v_factors[j]), Broadcast(ZERO));
          if (adds_adjoint) {
            terms = VectorMultiplyAdd(vs, Broadcast(u_factors[j]), terms);
          }
          if (!is_whole) {
            AddToRaggedRun(strip, i, j, terms);
          } else if (is_aligned) {
            StoreAlignedVector(columns[j] + i, VectorAdd(sums[j], terms));
          } else {
            StoreVector(columns[j] + i, VectorAdd(sums[j], terms));
          }
        });
  }
}

kernel GROUP_SIZE(GROUP_M* GROUP_N) void RankOneUpdate(UPDATE_PARAMETERS) {
  AddOuterProducts(OpenMatrix(a_buffer, a_layout, 0, 0), first_row,
                   first_column, OpenVector(u_buffer, u_layout),
                   OpenVector(v_buffer, v_layout), alpha, false);
}

kernel GROUP_SIZE(GROUP_M* GROUP_N) void RankTwoUpdate(UPDATE_PARAMETERS) {
  AddOuterProducts(OpenMatrix(a_buffer, a_layout, 0, 0), first_row,
                   first_column, OpenVector(u_buffer, u_layout),
                   OpenVector(v_buffer, v_layout), alpha, true);
}
