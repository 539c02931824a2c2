// Reads an operand of any type whose values are floats, in runs of 16
// neighbours along its rows.
//
// DECODED                    its encoding, in types.cl or blocks.cl
// BLOCK_LENGTH, BLOCK_BYTES  1 and an element's size, if it has no blocks

#include "clblast/kernels/common/blocks.cl"
#include "clblast/kernels/common/matrix.cl"

#define RUN_LENGTH 16

typedef struct {
  const global uchar* data;
  long row_bytes;
} Encoded;

// One entry of a batch, from `row` on.
INLINE Encoded OpenEncoded(const global void* buffer, MatrixLayout layout,
                           const global long* table, long entry, long row) {
  const long first = OffsetOf(layout, table, entry) + row * layout.row_stride;
  const Encoded encoded = {(const global uchar*)buffer + layout.origin +
                               first / BLOCK_LENGTH * BLOCK_BYTES,
                           layout.row_stride / BLOCK_LENGTH * BLOCK_BYTES};
  return encoded;
}

// The block that has element `p` of a row.
INLINE const global uchar* RowAt(Encoded encoded, long row, ulong p) {
  return encoded.data + row * encoded.row_bytes +
         p / BLOCK_LENGTH * BLOCK_BYTES;
}

// Both take the run from element `p` on, a multiple of 16, IN_DECODED_ORDER():
//
//   DecodeRun()    a whole one, which on a GPU is aligned to 16 bytes unless
//                  it is in a block
//   DecodeFirst()  any, with zeros after the first `count` elements
//
// A work-item does less if it takes both runs of a pair, by DecodeOfPair().
#if BLOCK_LENGTH > 1
#define GAP PASTE(DECODED, _GAP)
#else
#define GAP 1
#endif

INLINE uint RunOfPair(uint pair, uint which) {
  return (pair / GAP * 2 + which) * GAP + pair % GAP;
}

// The inverse: a run's pair, and which of its two it is.
INLINE uint2 PairOfRun(uint run) {
  return (uint2)(run / (2 * GAP) * GAP + run % GAP, run / GAP % 2);
}

#if BLOCK_LENGTH > 1

INLINE float16 DecodeOfPair(const ENCODED_SPACE uchar* row, uint pair,
                            uint which) {
  const uint pairs = BLOCK_LENGTH / RUN_LENGTH / 2;
  return PASTE(Decode, DECODED)(row + pair / pairs * BLOCK_BYTES, pair % pairs,
                                which);
}

INLINE float16 DecodeRun(const ENCODED_SPACE uchar* row, uint p) {
  const uint2 place = PairOfRun(p / RUN_LENGTH);
  return DecodeOfPair(row, place.x, place.y);
}

INLINE float16 DecodeFirst(const ENCODED_SPACE uchar* row, uint p, int count) {
  return DecodeRun(row, p);
}

#else

typedef PASTE(DECODED, _ELEMENT) EncodedElement;

INLINE float DecodeElement(EncodedElement element) {
  return PASTE(DECODED, _LOAD)(private, , &element);
}

INLINE float16 DecodeRun(const ENCODED_SPACE uchar* row, uint p) {
  const ENCODED_SPACE EncodedElement* from =
      (const ENCODED_SPACE EncodedElement*)row + p;
#if CPU && PASTE(DECODED, _NUMBER) == Plain_NUMBER
  return LOAD_EACH16(DecodeElement, from);
#elif CPU
  return PASTE(DECODED, _LOAD)(global, 16, from);
#else
  typedef struct ALIGNED(16) {
    EncodedElement at[RUN_LENGTH];
  } Run;
  const Run run = *(const ENCODED_SPACE Run*)from;
  return LOAD_EACH16(DecodeElement, run.at);
#endif
}

INLINE float16 DecodeFirst(const ENCODED_SPACE uchar* row, uint p, int count) {
  const ENCODED_SPACE EncodedElement* from =
      (const ENCODED_SPACE EncodedElement*)row + p;
  EncodedElement run[RUN_LENGTH];
  UNROLL for (int i = 0; i < RUN_LENGTH; ++i) run[i] = i < count ? from[i] : 0;
  return LOAD_EACH16(DecodeElement, run);
}

INLINE float16 DecodeOfPair(const ENCODED_SPACE uchar* row, uint pair,
                            uint which) {
  return DecodeRun(row, RunOfPair(pair, which) * RUN_LENGTH);
}

#endif
