// Stores a strip of accumulators value by value, which serves edges, triangles
// and any alignment.

// More would not leave registers for their addresses.
#define IN_ROW 16

#include "clblast/kernels/common/output_row.cl"
#include "clblast/kernels/gemm/matrix_core/nvidia_fragments.cl"

// Makes a bit of the number of each of `count` values change places with one
// of its lane's.
INLINE void TradeBit(Real* values, int count, int value_bit, int lane_bit) {
  UNROLL for (int i = 0; i < IN_ROW; ++i) {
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

INLINE void StoreAnyStrip(Output output, Value* values, int count) {
  output = OutputBlock(output, TradedCorner().x, TradedCorner().y,
                       output.c.rows, output.c.columns);
  int columns[IN_ROW];
  UNROLL for (int i = 0; i < IN_ROW; ++i) { columns[i] = TradedPosition(i).y; }
  const int length = IN_ROW * 32 / STRIP_ROWS;
  // The values take turns in the same registers, which keeps the code small.
  NO_UNROLL for (int first = 0; first < count; first += IN_ROW) {
    Trade(values, MIN(IN_ROW, count));
    StoreInRow(output, StoredPart(output.c), columns, values,
               MIN(IN_ROW, count));
    output =
        OutputBlock(output, TRANSPOSED ? length : 0, TRANSPOSED ? 0 : length,
                    output.c.rows, output.c.columns);
    UNROLL for (int i = IN_ROW; i < count; ++i) {
      values[i - IN_ROW] = values[i];
    }
  }
}
