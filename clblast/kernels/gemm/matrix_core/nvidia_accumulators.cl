// Writes the accumulators of NVIDIA's tensor cores to C: in wide accesses, if a
// strip is whole and aligned.

#include "clblast/kernels/gemm/matrix_core/nvidia_any_strip.cl"

// That leaves the cache to the operands.
INLINE void StoreAsStream(global void* to, float x, float y, float z, float w) {
  __asm__ volatile("st.global.cs.v4.f32 [%0], {%1, %2, %3, %4};" ::"l"(to),
                   "f"(x), "f"(y), "f"(z), "f"(w)
                   : "memory");
}

// A strip that lies across C counts as whole even if it lacks columns, as that
// of a few tokens does.
#define MAY_LACK_COLUMNS (TRANSPOSED && !FUSED)

INLINE bool HasColumn(Output output, int i) {
  return !MAY_LACK_COLUMNS || FragmentPosition(i).y < output.c.columns;
}

#define STORES_PAIRS (TRANSPOSED && (OUTPUT_IS(Half) || OUTPUT_IS(Bfloat16)))

// Pairs are stored eight rows at a time, so their strip may end after any
// eight.
#define MAY_LACK_ROWS (STORES_PAIRS && !FUSED)

INLINE bool HasValue(Output output, int i) {
  return HasColumn(output, i) &&
         (!MAY_LACK_ROWS || FragmentPosition(i).x < output.c.rows);
}

#if STORES_PAIRS

DEFINE_TO_PAIR(ToPair, OUTPUT)

#include "clblast/kernels/gemm/matrix_core/nvidia_ragged_strip.cl"

// Four neighbouring lanes hold 32 rows of a column as pairs in turn. This swaps
// between that and 8 rows in a row each, which is one wide access.
INLINE void TransposePairs(float pairs[4]) {
  Exchange(pairs, pairs + 1, 1);
  Exchange(pairs + 2, pairs + 3, 1);
  Exchange(pairs, pairs + 2, 2);
  Exchange(pairs + 1, pairs + 3, 2);
}

INLINE bool IsAlignedStrip(Output output) {
  return ((size_t)output.c.data | 2 * output.c.column_stride) % 16 == 0;
}

// A pair shares one load.
INLINE float OldValue(Output output, int i) {
  const global void* first = FragmentAddress(output, i / 2 * 2);
#if OUTPUT_IS(Half)
  const float2 pair = vloada_half2(0, (const global half*)first);
#else
  const uint bits = *(const global uint*)first;
  const float2 pair = (float2)(FromBfloat16(bits), FromBfloat16(bits >> 16));
#endif
  return i % 2 == 0 ? pair.x : pair.y;
}

INLINE void StoreWholeStrip(Output output, float* values, int count) {
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i),
                 HasValue(output, i), OldValue(output, i));
  UNROLL for (int run = 0; run < CEIL_DIV(count, 16) * 2; ++run) {
    const int first = run / 2 * 16 + run % 2 * 2;
    // The last may have only 16 rows.
    const int eights = first + 8 < count ? 4 : 2;
    float pairs[4];
    UNROLL for (int j = 0; j < 4; ++j) {
      const int i = first + j % eights * 4;
      pairs[j] = as_float(ToPair(values[i], values[i + 1]));
    }
    TransposePairs(pairs);
    // The lane's corner is 2 rows on from its neighbour's, and now 8.
    const int moved = 3 * LaneCorner().x;
    const bool has_rows =
        MAY_LACK_ROWS ? FragmentPosition(first).x + moved < output.c.rows
                      : get_local_id(0) % 4 < eights;
    if (!HasColumn(output, first) || !has_rows) continue;
    StoreAsStream(FragmentAddress(output, first) + moved, pairs[0], pairs[1],
                  pairs[2], pairs[3]);
  }
}

#elif TRANSPOSED && !DOUBLE && !COMPLEX

INLINE bool IsAlignedStrip(Output output) {
  return ((size_t)output.c.data | 4 * output.c.column_stride) % 16 == 0;
}

INLINE void StoreWholeStrip(Output output, float* values, int count) {
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i),
                 HasColumn(output, i), LoadOutput(FragmentAddress(output, i)));
  // Two neighbouring lanes trade pairs, so that each has four rows in a row.
  const int moved = get_local_id(0) % 2 * 6;
  UNROLL for (int run = 0; run < count / 4; ++run) {
    const int first = run / 2 * 8 + run % 2 * 2;
    float* low = values + first;
    float* high = low + 4;
    Exchange(low, high, 1);
    Exchange(low + 1, high + 1, 1);
    if (!HasColumn(output, first)) continue;
    StoreAsStream(FragmentAddress(output, first) + moved, low[0], low[1],
                  high[0], high[1]);
  }
}

#else

// If not, real values are better traded first.
INLINE bool IsAlignedStrip(Output output) {
  const size_t size = sizeof(OutputElement);
  return COMPLEX || size < 4 ||
         ((size_t)output.c.data | size * output.c.column_stride) % 32 == 0;
}

INLINE void StoreWholeStrip(Output output, Value* values, int count) {
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i), true,
                 LoadOutput(FragmentAddress(output, i)));
  UNROLL for (int i = 0; i < count; ++i) {
    StoreOutput(FragmentAddress(output, i), values[i]);
  }
}

#endif

#if FUSED

// The compiler would work out each multiple of a stride ahead of all loops, and
// run out of registers. It cannot see through this.
INLINE long Hidden(long stride) {
  __asm__ volatile("" : "+l"(stride));
  return stride;
}

#define HIDE_STRIDES(matrix)                     \
  matrix.row_stride = Hidden(matrix.row_stride); \
  matrix.column_stride = Hidden(matrix.column_stride)

INLINE Output WithHiddenStrides(Output output) {
  HIDE_STRIDES(output.c);
  HIDE_STRIDES(output.fusion.layout.row_scale);
  HIDE_STRIDES(output.fusion.layout.column_scale);
  HIDE_STRIDES(output.fusion.layout.addend);
  HIDE_STRIDES(output.fusion.layout.bias);
  return output;
}

#else

#define WithHiddenStrides(output) (output)

#endif

INLINE void StoreAtOnce(Output tile, int row, int column, Value* values,
                        int count) {
  const int length = count * 32 / STRIP_ROWS;
  const int2 size =
      TRANSPOSED ? (int2)(length, STRIP_ROWS) : (int2)(STRIP_ROWS, length);
  const Output strip = OutputBlock(tile, row, column, size.x, size.y);
  if (strip.c.rows <= 0 || strip.c.columns <= 0) return;
  if (IsWholeTile(strip, MAY_LACK_ROWS ? strip.c.rows / 8 * 8 : size.x,
                  MAY_LACK_COLUMNS ? strip.c.columns : size.y) &&
      IsAlignedStrip(strip)) {
    Output output =
        OutputBlock(strip, LaneCorner().x, LaneCorner().y, size.x, size.y);
    output.c.row_stride = 1;
    StoreWholeStrip(WithHiddenStrides(output), values, count);
#if STORES_PAIRS && !FUSED
  } else if (IsPlain(strip.c) && !HoldsValues(strip) &&
             !UsesOld(strip.epilogue)) {
    StoreRaggedStrip(strip, values, count);
#endif
  } else {
    StoreAnyStrip(WithHiddenStrides(strip), values, count);
  }
}

#define FUSED_AT_A_TIME 32

// The strip's corner is at (row, column) of `tile`, and a lane has `count` of
// its values, which this spoils.
INLINE void StoreStrip(Output tile, int row, int column, Value* values,
                       int count) {
  if (!FUSED || OUTPUT_IS(Int32) || count <= FUSED_AT_A_TIME) {
    StoreAtOnce(tile, row, column, values, count);
    return;
  }
  // A fused epilogue of floats is long, so values take turns in the same
  // registers.
  NO_UNROLL for (int first = 0; first < count; first += FUSED_AT_A_TIME) {
    const int along = first * 32 / STRIP_ROWS;
    StoreAtOnce(tile, row + TRANSPOSED * along, column + !TRANSPOSED * along,
                values, FUSED_AT_A_TIME);
    UNROLL for (int i = FUSED_AT_A_TIME; i < count; ++i) {
      values[i - FUSED_AT_A_TIME] = values[i];
    }
  }
}
