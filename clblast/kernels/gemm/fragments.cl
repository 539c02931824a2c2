// Writes the sums of NVIDIA's tensor cores to C. A warp holds a strip of
// STRIP_ROWS rows, in which each item has two neighbouring columns out of every
// eight. For half the strip lies across C, so that those are neighbours in
// memory.

#ifndef CLBLAST_KERNELS_GEMM_FRAGMENTS_CL_
#define CLBLAST_KERNELS_GEMM_FRAGMENTS_CL_

#include "clblast/kernels/gemm/epilogue.cl"

// Of an instruction's 16 rows, the lower 8 have the imaginary parts of the
// upper.
#define STRIP_ROWS (16 / PARTS)

// This item's i-th sum, from the instruction's real numbers.
INLINE Value FragmentValue(const Real* reals, int i) {
  return COMPLEX
             ? FromParts(reals[i / 2 * 4 + i % 2], reals[i / 2 * 4 + i % 2 + 2])
             : FromReal(reals[i]);
}

// Where in C's block this item's i-th sum lies.
INLINE int2 FragmentPosition(int i) {
  const int lane = get_local_id(0) % 32;
  const int per_eight = STRIP_ROWS / 4;
  const int2 at = (int2)(lane / 4 + i % per_eight / 2 * 8,
                         i / per_eight * 8 + lane % 4 * 2 + i % 2);
  return HALF ? at.yx : at;
}

INLINE long FragmentOffset(Output output, int i) {
  const int2 at = FragmentPosition(i);
  return at.x + at.y * output.c.column_stride;
}

INLINE global Element* FragmentAddress(Output output, int i) {
  return output.c.data + FragmentOffset(output, i);
}

#if HALF

// Items whose numbers differ in `bit` swap the lower one's y for the higher's
// x.
INLINE void Trade(uint* x, uint* y, int bit) {
  const bool is_higher = get_local_id(0) & bit;
  uint received;
  __asm__ volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, -1;"
                   : "=r"(received)
                   : "r"(is_higher ? *x : *y), "r"(bit));
  *x = is_higher ? received : *x;
  *y = is_higher ? *y : received;
}

// Four neighbouring items hold 32 rows of a column as pairs in turn. This swaps
// between that and 8 rows in a row each, which is one wide access.
INLINE void TransposePairs(uint pairs[4]) {
  Trade(pairs, pairs + 1, 1);
  Trade(pairs + 2, pairs + 3, 1);
  Trade(pairs, pairs + 2, 2);
  Trade(pairs + 1, pairs + 3, 2);
}

INLINE uint ToHalves(float first, float second) {
  uint pair;
  __asm__("cvt.rn.f16x2.f32 %0, %1, %2;"
          : "=r"(pair)
          : "f"(second), "f"(first));
  return pair;
}

INLINE bool IsAlignedStrip(Output output) {
  return ((size_t)output.c.data | 2 * output.c.column_stride) % 16 == 0;
}

INLINE void StoreWholeStrip(Output output, float* sums, int count) {
  UNROLL for (int i = 0; i < count; ++i) sums[i] *= output.alpha;
  if (output.beta != 0) {
    UNROLL for (int i = 0; i < count; i += 2) {
      const float2 old =
          vloada_half2(0, (global half*)FragmentAddress(output, i));
      sums[i] += output.beta * old.x;
      sums[i + 1] += output.beta * old.y;
    }
  }
  UNROLL for (int run = 0; run < count / 8; ++run) {
    const int first = run / 2 * 16 + run % 2 * 2;
    uint pairs[4];
    UNROLL for (int j = 0; j < 4; ++j) {
      pairs[j] = ToHalves(sums[first + 4 * j], sums[first + 4 * j + 1]);
    }
    TransposePairs(pairs);
    global uint4* column =
        (global uint4*)(output.c.data +
                        FragmentPosition(first).y * output.c.column_stride);
    // As a stream, which leaves the cache to the operands.
    __asm__ volatile("st.global.cs.v4.b32 [%0], {%1, %2, %3, %4};" ::"l"(
                         column + run / 2 * 4 + get_local_id(0) % 4),
                     "r"(pairs[0]), "r"(pairs[1]), "r"(pairs[2]), "r"(pairs[3])
                     : "memory");
  }
}

#else

INLINE bool IsAlignedStrip(Output output) { return true; }

INLINE void StoreWholeStrip(Output output, Value* sums, int count) {
  UNROLL for (int i = 0; i < count; ++i) sums[i] = Scale(output.alpha, sums[i]);
  if (!IsZero(output.beta)) {
    UNROLL for (int i = 0; i < count; ++i) {
      sums[i] += Scale(output.beta, *FragmentAddress(output, i));
    }
  }
  UNROLL for (int i = 0; i < count; ++i) * FragmentAddress(output, i) = sums[i];
}

#endif

// An item's sums lie in this many lines along the strip, a pair in each by
// turns.
#define STRIP_LINES (STRIP_ROWS / 8)

// The part of a line that C has, counted from the item's first sum in it.
INLINE int2 StoredPart(Output output, int line) {
  const int2 at = FragmentPosition(2 * line);
  const Matrix lines = HALF ? output.c : Transposed(output.c);
  const int2 first = HALF ? at : at.yx;
  if (first.y >= lines.columns) return 0;
  const Range stored = StoredRows(lines, first.y);
  return (int2)(min(stored.begin, lines.rows), max(stored.end, 0L)) - first.x;
}

INLINE bool HasSum(const int2 parts[STRIP_LINES], int i) {
  const int2 part = parts[i / 2 % STRIP_LINES];
  const int place = i / 2 / STRIP_LINES * 8 + i % 2;
  return place >= part.x && place < part.y;
}

// Choices are made outside the loops, since a branch for each sum would take
// longer than a small product.
INLINE void StoreShortStrip(Output output, const int2 parts[STRIP_LINES],
                            Value* sums, int count) {
  UNROLL for (int i = 0; i < count; ++i) {
    sums[i] = Scale(output.alpha, sums[i]);
  }
  if (!IsZero(output.beta)) {
    UNROLL for (int i = 0; i < count; ++i) {
      const Element old = HasSum(parts, i) ? *FragmentAddress(output, i) : 0;
      sums[i] += Scale(output.beta, ToValue(old));
    }
  }
  // Its beta is real, so a diagonal's old imaginary part has spoilt no more.
  if (COMPLEX && Has(output.c, kHermitian)) {
    UNROLL for (int i = 0; i < count; ++i) {
      const int2 at = FragmentPosition(i);
      if (at.x - at.y != NearDiagonal(-output.c.structure.shift)) continue;
      sums[i] = FromReal(RealPart(sums[i]));
    }
  }
  if (HALF && output.holds_floats) {
    global Value* floats = (global Value*)output.c.data;
    UNROLL for (int i = 0; i < count; ++i) {
      if (HasSum(parts, i)) floats[FragmentOffset(output, i)] = sums[i];
    }
    return;
  }
  UNROLL for (int i = 0; i < count; ++i) {
    if (HasSum(parts, i)) Store(FragmentAddress(output, i), sums[i]);
  }
}

// More sums at a time would not leave registers for their addresses.
#define SUMS_AT_A_TIME 16

INLINE void StoreAnyStrip(Output output, Value* sums, int count) {
  int2 parts[STRIP_LINES];
  UNROLL for (int line = 0; line < STRIP_LINES; ++line) {
    parts[line] = StoredPart(output, line);
  }
  UNROLL for (int i = 0; i < count; i += SUMS_AT_A_TIME) {
    StoreShortStrip(output, parts, sums + i, MIN(SUMS_AT_A_TIME, count));
    const int length = SUMS_AT_A_TIME * 32 / STRIP_ROWS;
    output = OutputBlock(output, HALF ? length : 0, HALF ? 0 : length,
                         output.c.rows, output.c.columns);
    UNROLL for (int line = 0; line < STRIP_LINES; ++line) parts[line] -= length;
  }
}

// The strip's corner is at (row, column) of `tile`, and an item has `count` of
// its sums, which this spoils.
INLINE void StoreStrip(Output tile, int row, int column, Value* sums,
                       int count) {
  const int length = count * 32 / STRIP_ROWS;
  const int2 size =
      HALF ? (int2)(length, STRIP_ROWS) : (int2)(STRIP_ROWS, length);
  const Output output = OutputBlock(tile, row, column, size.x, size.y);
  if (IsWholeTile(output, size.x, size.y) && IsAlignedStrip(output)) {
    StoreWholeStrip(output, sums, count);
  } else if (output.c.rows > 0 && output.c.columns > 0) {
    StoreAnyStrip(output, sums, count);
  }
}

#endif  // CLBLAST_KERNELS_GEMM_FRAGMENTS_CL_
