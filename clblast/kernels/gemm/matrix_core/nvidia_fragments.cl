// Which lane has which accumulators of NVIDIA's tensor cores. A warp holds a
// strip of 16 rows. Of every 8 columns, lane l has these four numbers, as in
// the PTX manual's figures for the accumulators of mma.m16n8k16 and of wgmma:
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

// That of the lane whose number differs in `bit`.
INLINE uint WordOfPartner(uint word, int bit) {
  __asm__ volatile("shfl.sync.bfly.b32 %0, %0, %1, 31, -1;"
                   : "+r"(word)
                   : "r"(bit));
  return word;
}

// Of two such lanes, the lower swaps its y for the higher one's x.
INLINE void Exchange(Real* x, Real* y, int bit) {
  const bool is_higher = get_local_id(0) & bit;
  const Real sent = is_higher ? *x : *y;
#if DOUBLE
  const Real received =
      as_double((uint2)(WordOfPartner(as_uint2(sent).x, bit),
                        WordOfPartner(as_uint2(sent).y, bit)));
#else
  const Real received = as_float(WordOfPartner(as_uint(sent), bit));
#endif
  *x = is_higher ? received : *x;
  *y = is_higher ? *y : received;
}
