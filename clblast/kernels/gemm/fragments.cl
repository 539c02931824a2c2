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

INLINE global Element* FragmentAddress(Output output, int i) {
  const int2 at = FragmentPosition(i);
  return output.c.data + at.x + at.y * output.c.column_stride;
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
    return;
  }
  if (output.c.rows <= 0 || output.c.columns <= 0) return;
  UNROLL for (int i = 0; i < count; ++i) {
    const int2 at = FragmentPosition(i);
    if (!HasElement(output, at.x, at.y)) continue;
    sums[i] = ResultAt(output, at.x, at.y, sums[i]);
  }
  UNROLL for (int i = 0; i < count; ++i) {
    const int2 at = FragmentPosition(i);
    if (HasElement(output, at.x, at.y)) PutResult(output, at.x, at.y, sums[i]);
  }
}

#endif  // CLBLAST_KERNELS_GEMM_FRAGMENTS_CL_
