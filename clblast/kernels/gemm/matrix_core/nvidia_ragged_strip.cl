// Stores a strip of 16-bit results at any edge and alignment, in a third of the
// instructions that StoreAnyStrip() takes. A shallow product of odd sizes does
// little else. C must be general, and its old values must not count.

#include "clblast/kernels/gemm/matrix_core/nvidia_any_strip.cl"

// As Trade(), for 16 values in 8 words.
INLINE void TradePairs(float* pairs) {
  // The first trade is of half a word: the lower lane takes both low halves.
  const uint bytes = get_local_id(0) & 4 ? 0x3276 : 0x5410;
  UNROLL for (int j = 0; j < 8; ++j) {
    uint pair = as_uint(pairs[j]);
    __asm__("prmt.b32 %0, %0, %1, %2;"
            : "+r"(pair)
            : "r"(WordOfPartner(pair, 4)), "r"(bytes));
    pairs[j] = as_float(pair);
  }
  TradeBit(pairs, 8, 2, 8);
  TradeBit(pairs, 8, 4, 16);
}

INLINE void StoreRaggedStrip(Output strip, float* values, int count) {
  const Epilogue epilogue = {strip.epilogue.alpha, ZERO};
  UNROLL for (int j = 0; j < count / 2; ++j) {
    values[j] = as_float(ToPair(Finish(epilogue, values[2 * j], ZERO),
                                Finish(epilogue, values[2 * j + 1], ZERO)));
  }
  // Of 32 rows each.
  const int runs = CEIL_DIV(count, 16);
  UNROLL for (int run = 0; run < runs; ++run) TradePairs(values + 8 * run);

  const int rows = strip.c.rows - TradedCorner().x, columns = strip.c.columns;
  global ushort* to = (global ushort*)strip.c.data + TradedCorner().x;
  UNROLL for (int column = 0; column < STRIP_ROWS; ++column) {
    // The inverse of TradedPosition().
    const int word = column % 8 / 2 * 2 + column / 8, shift = column % 2 * 16;
    UNROLL for (int run = 0; run < runs; ++run) {
      if (column >= columns || 32 * run >= rows) continue;
      to[32 * run] = as_uint(values[8 * run + word]) >> shift;
    }
    to += strip.c.column_stride;
  }
}
