// Writes the accumulators of NVIDIA's tensor cores to C. A warp holds a strip
// of 16 rows. Of every 8 columns, lane l has these four numbers, as in the PTX
// manual's figures for the accumulators of mma.m16n8k16 and of wgmma:
//
//                    column 2 (l % 4)   the next
//     row l / 4             0               1
//     8 rows down           2               3
//
// TRANSPOSED  1 if the strip lies across C, so that a lane's pairs are next
//             to each other in memory

#include "clblast/kernels/common/output.cl"

// Of an instruction's 16 rows, the lower 8 have the imaginary parts of the
// upper.
#define STRIP_ROWS (16 / PARTS)

// This lane's i-th value, from the instruction's real numbers.
INLINE Value FragmentValue(const Real* reals, int i) {
  return COMPLEX
             ? FromParts(reals[i / 2 * 4 + i % 2], reals[i / 2 * 4 + i % 2 + 2])
             : FromReal(reals[i]);
}

// Where in the strip this lane's first value lies.
INLINE int2 LaneCorner(void) {
  const int lane = get_local_id(0) % 32;
  const int2 at = (int2)(lane / 4, lane % 4 * 2);
  return TRANSPOSED ? at.yx : at;
}

// How far from there its i-th lies. The functions below are given C from that
// corner on, so these are constants, and no address takes a register.
INLINE int2 FragmentPosition(int i) {
  const int per_eight = STRIP_ROWS / 4;
  const int2 at = (int2)(i % per_eight / 2 * 8, i / per_eight * 8 + i % 2);
  return TRANSPOSED ? at.yx : at;
}

INLINE global OutputElement* FragmentAddress(Output output, int i) {
  const int2 at = FragmentPosition(i);
  return ResultAddress(output, at.x, at.y);
}

// An encoding's name in instructions.
#define PTX_TYPE(encoding) PASTE(PTX_, encoding)
#define PTX_Half ".f16"
#define PTX_Bfloat16 ".bf16"
#define PTX_E4M3 ".e4m3"
#define PTX_E5M2 ".e5m2"
#define PTX_Int8 ".s8"

// Defines a function that rounds two floats to a 16-bit encoding.
#define DEFINE_TO_PAIR(Name, encoding)                       \
  INLINE uint Name(float first, float second) {              \
    uint pair;                                               \
    __asm__("cvt.rn" PTX_TYPE(encoding) "x2.f32 %0, %1, %2;" \
            : "=r"(pair)                                     \
            : "f"(second), "f"(first));                      \
    return pair;                                             \
  }

#if TRANSPOSED && (OUTPUT_IS(Half) || OUTPUT_IS(Bfloat16))

// Of two lanes whose numbers differ in `bit`, the lower swaps its y for the
// higher one's x.
INLINE void Exchange(uint* x, uint* y, int bit) {
  const bool is_higher = get_local_id(0) & bit;
  uint received;
  __asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;"
                   : "=r"(received)
                   : "r"(is_higher ? *x : *y), "r"(bit));
  *x = is_higher ? received : *x;
  *y = is_higher ? *y : received;
}

// Four neighbouring lanes hold 32 rows of a column as pairs in turn. This swaps
// between that and 8 rows in a row each, which is one wide access.
INLINE void TransposePairs(uint pairs[4]) {
  Exchange(pairs, pairs + 1, 1);
  Exchange(pairs + 2, pairs + 3, 1);
  Exchange(pairs, pairs + 2, 2);
  Exchange(pairs + 1, pairs + 3, 2);
}

DEFINE_TO_PAIR(ToPair, OUTPUT)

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
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i), true,
                 OldValue(output, i));
  UNROLL for (int run = 0; run < count / 8; ++run) {
    const int first = run / 2 * 16 + run % 2 * 2;
    uint pairs[4];
    UNROLL for (int j = 0; j < 4; ++j) {
      pairs[j] = ToPair(values[first + 4 * j], values[first + 4 * j + 1]);
    }
    TransposePairs(pairs);
    // The lane's corner is 2 rows on from its neighbour's, and now 8.
    global OutputElement* to =
        FragmentAddress(output, first) + 3 * LaneCorner().x;
    // As a stream, which leaves the cache to the operands.
    __asm__ volatile("st.global.cs.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(to),
                     "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
                     : "memory");
  }
}

#elif TRANSPOSED && !DOUBLE && !COMPLEX

// Results have four bytes, and a lane's pair is one access.
INLINE bool IsAlignedStrip(Output output) {
  return ((size_t)output.c.data | 4 * output.c.column_stride) % 8 == 0;
}

INLINE void StoreWholeStrip(Output output, float* values, int count) {
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i), true,
                 LoadOutput(FragmentAddress(output, i)));
  UNROLL for (int i = 0; i < count; i += 2) {
    __asm__ volatile(
        "st.global.cs.v2.f32 [%0], {%1, %2};" ::"l"(FragmentAddress(output, i)),
        "f"(values[i]), "f"(values[i + 1])
        : "memory");
  }
}

#else

INLINE bool IsAlignedStrip(Output output) { return true; }

INLINE void StoreWholeStrip(Output output, Value* values, int count) {
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i), true,
                 LoadOutput(FragmentAddress(output, i)));
  UNROLL for (int i = 0; i < count; ++i) {
    StoreOutput(FragmentAddress(output, i), values[i]);
  }
}

#endif

// A lane's values lie in this many lines along the strip, a pair in each by
// turns.
#define STRIP_LINES (STRIP_ROWS / 8)

// The part of a line that C has, counted from the lane's first value in it.
INLINE int2 StoredPart(Output output, int line) {
  const int2 at = FragmentPosition(2 * line);
  const Matrix lines = TRANSPOSED ? output.c : Transposed(output.c);
  const int2 first = TRANSPOSED ? at : at.yx;
  if (first.y >= lines.columns) return 0;
  const Range stored =
      FUSED ? (Range){0, lines.rows} : StoredRows(lines, first.y);
  return (int2)(min(stored.begin, lines.rows), max(stored.end, 0L)) - first.x;
}

INLINE bool HasValue(const int2 parts[STRIP_LINES], int i) {
  const int2 part = parts[i / 2 % STRIP_LINES];
  const int place = i / 2 / STRIP_LINES * 8 + i % 2;
  return place >= part.x && place < part.y;
}

// Choices are made outside the loops, since a branch for each value would take
// longer than a small product.
INLINE void StoreShortStrip(Output output, const int2 parts[STRIP_LINES],
                            Value* values, int count) {
  const bool holds_values = HoldsValues(output);
  output.is_partial = false;
  FINISH_RESULTS(output, values, i, count, FragmentPosition(i),
                 HasValue(parts, i), LoadOutput(FragmentAddress(output, i)));
  // Its beta is real, so a diagonal's old imaginary part has spoilt no more.
  if (COMPLEX && Has(output.c, kHermitian)) {
    UNROLL for (int i = 0; i < count; ++i) {
      const int2 at = FragmentPosition(i);
      if (at.x - at.y != NearDiagonal(-output.c.structure.shift)) continue;
      values[i] = FromReal(RealPart(values[i]));
    }
  }
  if (holds_values) {
    output.is_partial = true;
    UNROLL for (int i = 0; i < count; ++i) {
      if (HasValue(parts, i))
        *(global Value*)FragmentAddress(output, i) = values[i];
    }
    return;
  }
  UNROLL for (int i = 0; i < count; ++i) {
    if (HasValue(parts, i)) StoreOutput(FragmentAddress(output, i), values[i]);
  }
}

// More values at a time would not leave registers for their addresses.
#define VALUES_AT_A_TIME 16

INLINE void StoreAnyStrip(Output output, Value* values, int count) {
  int2 parts[STRIP_LINES];
  UNROLL for (int line = 0; line < STRIP_LINES; ++line) {
    parts[line] = StoredPart(output, line);
  }
  UNROLL for (int i = 0; i < count; i += VALUES_AT_A_TIME) {
    StoreShortStrip(output, parts, values + i, MIN(VALUES_AT_A_TIME, count));
    const int length = VALUES_AT_A_TIME * 32 / STRIP_ROWS;
    output =
        OutputBlock(output, TRANSPOSED ? length : 0, TRANSPOSED ? 0 : length,
                    output.c.rows, output.c.columns);
    UNROLL for (int line = 0; line < STRIP_LINES; ++line) parts[line] -= length;
  }
}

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
  Output output =
      OutputBlock(strip, LaneCorner().x, LaneCorner().y, size.x, size.y);
  if (IsWholeTile(strip, size.x, size.y) && IsAlignedStrip(strip)) {
    output.c.row_stride = 1;
    StoreWholeStrip(WithHiddenStrides(output), values, count);
  } else if (output.c.rows > 0 && output.c.columns > 0) {
    StoreAnyStrip(WithHiddenStrides(output), values, count);
  }
}

#define FUSED_AT_A_TIME 32

// The strip's corner is at (row, column) of `tile`, and a lane has `count` of
// its values, which this spoils.
INLINE void StoreStrip(Output tile, int row, int column, Value* values,
                       int count) {
  if (!FUSED || count <= FUSED_AT_A_TIME) {
    StoreAtOnce(tile, row, column, values, count);
    return;
  }
  // A fused epilogue is long, so values take turns in the same registers.
  NO_UNROLL for (int first = 0; first < count; first += FUSED_AT_A_TIME) {
    const int along = first * 32 / STRIP_ROWS;
    StoreAtOnce(tile, row + TRANSPOSED * along, column + !TRANSPOSED * along,
                values, FUSED_AT_A_TIME);
    UNROLL for (int i = FUSED_AT_A_TIME; i < count; ++i) {
      values[i - FUSED_AT_A_TIME] = values[i];
    }
  }
}
