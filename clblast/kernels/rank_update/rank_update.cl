// Adds one or two outer products to what a column-major matrix stores. A group
// of WGS1 x WGS2 items has a tile; an item has RUNS vectors of rows by COLUMNS.
// The matrix is the block at (first_row, first_column) of the whole.

#define SUPPORTS_PACKED 1

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/strided.cl"

#define TILE_ROWS (WGS1 * RUNS * LANES)

#define UPDATE_PARAMETERS                                                 \
  global Element *a_buffer, MatrixLayout a_layout, long first_row,        \
      long first_column, global Element *u_buffer, VectorLayout u_layout, \
      global Element *v_buffer, VectorLayout v_layout, Value alpha

// Adds `terms` to those of the elements from (row, column) down that are
// stored.
INLINE void AddToRaggedRun(Matrix a, long row, long column,
                           const Vector terms) {
  NO_UNROLL for (int lane = 0; lane < LANES; ++lane) {
    if (row + lane >= a.rows || !IsStored(a, row + lane, column)) continue;
    global Element* to = Address(a, row + lane, column);
    const Value sum = Load(to) + LaneOf(&terms, lane);
    const bool is_real =
        Has(a, kHermitian) && DiagonalOf(a, row + lane, column) == 0;
    Store(to, is_real ? FromReal(RealPart(sum)) : sum);
  }
}

INLINE void AddToWholeRuns(global Element* columns[COLUMNS], long row, Vector u,
                           const Value factors[COLUMNS]) {
  Vector sums[COLUMNS];
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    sums[j] = VectorMultiplyAdd(u, Broadcast(factors[j]),
                                LoadVector(columns[j] + row));
  }
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    StoreVector(columns[j] + row, sums[j]);
  }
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

// a += alpha u v^T, and with `adds_adjoint` its conjugate transpose too.
INLINE void AddOuterProducts(Matrix a, long first_row, long first_column,
                             Strided u, Strided v, Value alpha,
                             bool adds_adjoint) {
  const uint row_tiles = CEIL_DIV(a.rows, TILE_ROWS);
  const long row = (long)((uint)get_group_id(0) % row_tiles) * TILE_ROWS;
  const long column =
      ((long)((uint)get_group_id(0) / row_tiles) * WGS2 + LocalId() / WGS1) *
      COLUMNS;
  const Matrix strip = Block(a, row, column, TILE_ROWS, COLUMNS);
  if (strip.columns <= 0 || StoresNothing(strip)) return;

  Value v_factors[COLUMNS];
  Value u_factors[COLUMNS];
  global Element* columns[COLUMNS];
  size_t address_bits = 0;
  UNROLL for (int j = 0; j < COLUMNS; ++j) {
    const long at = first_column + column + min((long)j, strip.columns - 1);
    v_factors[j] = Scale(alpha, ValueAt(v, at));
    u_factors[j] =
        adds_adjoint ? Conjugate(Scale(alpha, ValueAt(u, at))) : ZERO;
    columns[j] = Address(strip, 0, j);
    address_bits |= (size_t)columns[j];
  }
  const bool is_aligned = IsAligned(address_bits);
  const Range whole = WholeRows(strip);
  const long end = StoredRows(strip, strip.columns - 1).end;
  const long begin =
      StoredRows(strip, 0).begin / (WGS1 * LANES) * (WGS1 * LANES);

  for (long i = begin + LocalId() % WGS1 * LANES; i < end; i += WGS1 * LANES) {
    // A CPU keeps more loads in flight in a loop that checks nothing.
    if (CPU && !adds_adjoint && strip.columns == COLUMNS && i >= whole.begin) {
      NO_UNROLL for (; i + LANES <= whole.end; i += WGS1 * LANES) {
        AddToWholeRuns(columns, i, Read(u, first_row + row + i), v_factors);
      }
      if (i >= end) break;
    }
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
    UNROLL for (int j = 0; j < COLUMNS; ++j) {
      if (j >= strip.columns) continue;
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
    }
  }
}

kernel GROUP_SIZE(WGS1* WGS2) void RankOneUpdate(UPDATE_PARAMETERS) {
  AddOuterProducts(OpenMatrix(a_buffer, a_layout, 0, 0), first_row,
                   first_column, OpenVector(u_buffer, u_layout),
                   OpenVector(v_buffer, v_layout), alpha, false);
}

kernel GROUP_SIZE(WGS1* WGS2) void RankTwoUpdate(UPDATE_PARAMETERS) {
  AddOuterProducts(OpenMatrix(a_buffer, a_layout, 0, 0), first_row,
                   first_column, OpenVector(u_buffer, u_layout),
                   OpenVector(v_buffer, v_layout), alpha, true);
}
