// Stores a strip of accumulators value by value, which serves edges, triangles
// and any alignment.

#include "clblast/kernels/gemm/matrix_core/nvidia_fragments.cl"

// More would not leave registers for their addresses.
#define VALUES_AT_A_TIME 16

// Makes a bit of the number of each of `count` values change places with one
// of its lane's.
INLINE void TradeBit(Real* values, int count, int value_bit, int lane_bit) {
  UNROLL for (int i = 0; i < VALUES_AT_A_TIME; ++i) {
    if (i >= count || (i & value_bit) != 0) continue;
    Exchange(values + i, values + i + value_bit, lane_bit);
  }
}

// Lanes first trade values until each has one row, and neighbours
// have neighbouring rows: an access that fills little of each 32 bytes is
// several times as slow. The other two functions are as LaneCorner() and
// FragmentPosition(), after the trade.
INLINE void Trade(Value* values, int count) {
#if TRANSPOSED
  TradeBit(values, count, 1, 4);
  TradeBit(values, count, 4, 8);
  TradeBit(values, count, 8, 16);
#elif !COMPLEX
  TradeBit(values, count, 2, 1);
#endif
}

INLINE int2 TradedCorner(void) {
  const int lane = get_local_id(0) % 32;
  return TRANSPOSED ? (int2)(lane % 4 * 2 + lane / 4 % 2 + lane / 8 * 8, 0)
         : COMPLEX  ? LaneCorner()
                    : (int2)(lane / 4 + lane % 2 * 8, lane / 2 % 2 * 4);
}

INLINE int2 TradedPosition(int i) {
  return TRANSPOSED ? (int2)(0, i % 2 + i / 4 * 2 + i / 2 % 2 * 8)
         : COMPLEX  ? FragmentPosition(i)
                    : (int2)(0, i / 4 * 8 + i % 4);
}

INLINE global OutputElement* TradedAddress(Output output, int i) {
  const int2 at = TradedPosition(i);
  return ResultAddress(output, at.x, at.y);
}

// The columns that C has of its first row.
INLINE int2 StoredPart(Matrix c) {
  if (c.rows <= 0) return 0;
  const Range stored = FUSED ? (Range){0, c.columns}
                             : StoredColumns(Block(c, 0, 0, 1, c.columns));
  return (int2)(min(stored.begin, c.columns), max(stored.end, 0L));
}

INLINE bool HasValue(int2 part, int i) {
  return TradedPosition(i).y >= part.x && TradedPosition(i).y < part.y;
}

// Choices are made outside the loops, since a branch for each value would take
// longer than a small product.
INLINE void StoreShortStrip(Output output, Value* values, int count) {
  const int2 part = StoredPart(output.c);
  const bool holds_values = HoldsValues(output);
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, TradedPosition(i), HasValue(part, i),
                 LoadOutput(TradedAddress(output, i)));
  // Its beta is real, so a diagonal's old imaginary part has spoilt no more.
  if (COMPLEX && Has(output.c, kHermitian)) {
    UNROLL for (int i = 0; i < count; ++i) {
      const int2 at = TradedPosition(i);
      if (at.x - at.y != NearDiagonal(-output.c.structure.shift)) continue;
      values[i] = FromReal(RealPart(values[i]));
    }
  }
  if (holds_values) {
    output.is_partial = true;
    UNROLL for (int i = 0; i < count; ++i) {
      if (HasValue(part, i))
        *(global Value*)TradedAddress(output, i) = values[i];
    }
    return;
  }
  UNROLL for (int i = 0; i < count; ++i) {
    if (HasValue(part, i)) StoreOutput(TradedAddress(output, i), values[i]);
  }
}

INLINE void StoreAnyStrip(Output output, Value* values, int count) {
  output = OutputBlock(output, TradedCorner().x, TradedCorner().y,
                       output.c.rows, output.c.columns);
  const int length = VALUES_AT_A_TIME * 32 / STRIP_ROWS;
  // The values take turns in the same registers, which keeps the code small.
  NO_UNROLL for (int first = 0; first < count; first += VALUES_AT_A_TIME) {
    Trade(values, MIN(VALUES_AT_A_TIME, count));
    StoreShortStrip(output, values, MIN(VALUES_AT_A_TIME, count));
    output =
        OutputBlock(output, TRANSPOSED ? length : 0, TRANSPOSED ? 0 : length,
                    output.c.rows, output.c.columns);
    UNROLL for (int i = VALUES_AT_A_TIME; i < count; ++i) {
      values[i - VALUES_AT_A_TIME] = values[i];
    }
  }
}
