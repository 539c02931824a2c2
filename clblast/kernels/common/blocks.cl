// GGUF's quantised blocks, which docs/matmul.md describes. A block has runs of
// 16 weights, in pairs that share their bytes and scales. A type X has
//
//   float16 DecodeX(block, pair, which)  the first or second run of a pair
//   X_GAP                                how many runs apart those are
//
// All products here are exact, so the weights have the same bits as ggml's.

#include "clblast/kernels/common/value.cl"

// Where the blocks are.
#ifndef ENCODED_SPACE
#define ENCODED_SPACE global
#endif

// A byte for each weight of a run. Whole words move and mask four at a time.
typedef uint4 Codes;
#define EACH_BYTE 0x01010101u

// A CPU is slow to move bytes between lanes. So its runs have the first byte of
// each word, then the third, the second and the fourth, and these reorder them.
#if CPU && BLOCK_LENGTH > 1
#define IN_DECODED_ORDER(run) (run).s048c26ae159d37bf
#define IN_STORED_ORDER(run) (run).s084c195d2a6e3b7f
#else
#define IN_DECODED_ORDER(run) (run)
#define IN_STORED_ORDER(run) (run)
#endif

// With the widest loads that a block's alignment allows.
INLINE Codes CodesAt(const ENCODED_SPACE uchar* from) {
#if CPU
  // POCL would put a vloadn together from single numbers.
  typedef struct __attribute__((packed)) {
    Codes codes;
  } Anywhere;
  return ((const ENCODED_SPACE Anywhere*)from)->codes;
#elif BLOCK_BYTES % 16 == 0
  return *(const ENCODED_SPACE Codes*)from;
#elif BLOCK_BYTES % 4 == 0
  return vload4(0, (const ENCODED_SPACE uint*)from);
#elif BLOCK_BYTES % 2 == 0
  // The two bytes before them are in the buffer if they are in the same word.
  const uint skipped = (size_t)from & 2;
  const uint4 words = vload4(0, (const ENCODED_SPACE uint*)(from - skipped));
  const uint last = ((const ENCODED_SPACE ushort*)from)[7];
  return convert_uint4(upsample((uint4)(words.yzw, last), words) >>
                       8 * skipped);
#else
  return as_uint4(vload16(0, from));
#endif
}

INLINE float FromHalf(ushort bits) {
#if CPU
  // POCL has the processor convert only vectors.
  const ushort4 four = bits;
  return vload_half4(0, (const half*)&four).x;
#else
  return vload_half(0, (const half*)&bits);
#endif
}

INLINE float HalfAt(const ENCODED_SPACE uchar* from) {
  return FromHalf(*(const ENCODED_SPACE ushort*)from);
}

// Of each byte, `count` bits from `first` on.
INLINE Codes Field(Codes codes, uint first, uint count) {
  return codes >> first & ((1 << count) - 1) * EACH_BYTE;
}

// The low halves of 16 bytes, or the high ones.
INLINE Codes Nibbles(const ENCODED_SPACE uchar* from, uint which) {
  return Field(CodesAt(from), which * 4, 4);
}

// Many GPUs convert integers at a quarter of their speed. But a field in the
// fraction of the right power of two is a float already, wherever it lies
// there.
INLINE float4 FieldsOfWordLess(uint word, uint first, uint count, float bias) {
  const uint4 places = (uint4)(0, 8, 4, 12) + first;
  const uint4 fields = (uint4)(word, word, word >> 12, word >> 12) &
                       (uint4)((1 << count) - 1) << places;
  const uint4 powers = as_uint(0x1p23f) - (places << 23);
  // Times 1, which keeps them in registers: an instruction can mask and merge
  // at once, but not with two constants.
  return as_float4(fields | powers * get_work_dim()) -
         (as_float4(powers) + bias);
}

// Field(), less `bias`.
INLINE float16 FieldLess(Codes codes, uint first, uint count, float bias) {
#if CPU
  // As above. With ones in the high bits, one mask leaves a field and its
  // power.
  const uint8 halves =
      (uint8)(codes, codes) >> (uint8)((uint4)0, (uint4)16) | 0xffff0000;
  const uint16 places = (uint16)((uint8)0, (uint8)8) + first;
  const uint16 powers = as_uint(0x1p23f) - (places << 23);
  const uint16 masks = powers | (uint16)((1 << count) - 1) << places;
  return as_float16((uint16)(halves, halves) & masks) -
         (as_float16(powers) + bias);
#else
  return (float16)(FieldsOfWordLess(codes.x, first, count, bias),
                   FieldsOfWordLess(codes.y, first, count, bias),
                   FieldsOfWordLess(codes.z, first, count, bias),
                   FieldsOfWordLess(codes.w, first, count, bias));
#endif
}

INLINE float16 CodesLess(Codes codes, float bias) {
  return FieldLess(codes, 0, 8, bias);
}

INLINE float16 NibblesLess(const ENCODED_SPACE uchar* from, uint which,
                           float bias) {
  return FieldLess(CodesAt(from), which * 4, 4, bias);
}

// FieldLess() times a scale that was a half, for a bias of half the range. A
// GPU's products can do with one instruction less for each weight.
#if defined(DECODES_FACTORS) && !defined(LACKS_FMA)

// These fields lie so high in their fractions that the scale times a power and
// the bias is exact too. So is the result, but for the sign of a zero, and for
// an infinite scale.
INLINE float4 ScaledFieldsOfWord(uint word, uint first, uint count,
                                 float scale) {
  const uint4 bits = (uint4)(0, 8, 16, 24) + first;
  const int4 is_low = bits < 8;
  const int4 is_high = bits + count > 20;
  const uint4 places = is_low ? bits + 8 : is_high ? bits - 12 : bits;
  const uint4 words = is_low    ? (uint4)(word << 8)
                      : is_high ? (uint4)(word >> 12)
                                : (uint4)word;
  const uint4 powers = as_uint(0x1p23f) - (places << 23);
  const uint4 fields = words & (uint4)((1 << count) - 1) << places;
  return fma(as_float4(fields | powers * get_work_dim()), (float4)scale,
             -scale * (as_float4(powers) + (1 << (count - 1))));
}

INLINE float16 ScaledField(Codes codes, uint first, uint count, float scale) {
  return (float16)(ScaledFieldsOfWord(codes.x, first, count, scale),
                   ScaledFieldsOfWord(codes.y, first, count, scale),
                   ScaledFieldsOfWord(codes.z, first, count, scale),
                   ScaledFieldsOfWord(codes.w, first, count, scale));
}

#else

INLINE float16 ScaledField(Codes codes, uint first, uint count, float scale) {
  return scale * FieldLess(codes, first, count, 1 << (count - 1));
}

#endif

// The entries that `codes` choose. The table stays in registers.
INLINE float16 LookUp(char16 table, Codes codes) {
#if CPU && defined(__SSSE3__)
  // One instruction, which POCL's shuffle() does not become.
  const char16 entries =
      __builtin_ia32_pshufb128(table ^ (char)128, as_char16(codes));
  return CodesLess(as_uint4(entries), 128);
#else
  const int4 words = as_int4(table);
  const int16 i = convert_int16(IN_DECODED_ORDER(as_uchar16(codes)));
  const int16 low = (i & 4) == 0 ? (int16)words.x : (int16)words.y;
  const int16 high = (i & 4) == 0 ? (int16)words.z : (int16)words.w;
  const uint16 word = as_uint16(i < 8 ? low : high);
  return convert_float16(as_int16(word << as_uint16(24 - i % 4 * 8)) >> 24);
#endif
}

// Nibbles, and above each one of the 32 bits that come before them.
INLINE Codes FiveBits(const ENCODED_SPACE uchar* from, uint which) {
  const uint fifths = ((const ENCODED_SPACE ushort*)from)[which];
  const Codes fours = (Codes)fifths >> (Codes)(0, 4, 8, 12) & 15;
  // The product has bit i of four at the foot of byte i.
  return Nibbles(from + 4, which) | (fours * 0x204081 & EACH_BYTE) << 4;
}

#define Q4_0_GAP 1
INLINE float16 DecodeQ4_0(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  return ScaledField(CodesAt(block + 2), 4 * which, 4, HalfAt(block));
}

#define Q4_1_GAP 1
INLINE float16 DecodeQ4_1(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  return HalfAt(block) * NibblesLess(block + 4, which, 0) + HalfAt(block + 2);
}

#define Q5_0_GAP 1
INLINE float16 DecodeQ5_0(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  return HalfAt(block) * CodesLess(FiveBits(block + 2, which), 16);
}

#define Q5_1_GAP 1
INLINE float16 DecodeQ5_1(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  return HalfAt(block) * CodesLess(FiveBits(block + 4, which), 0) +
         HalfAt(block + 2);
}

#define Q8_0_GAP 1
INLINE float16 DecodeQ8_0(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  const Codes unsigned_codes =
      CodesAt(block + 2 + 16 * which) ^ 128 * EACH_BYTE;
  return ScaledField(unsigned_codes, 0, 8, HalfAt(block));
}

#define IQ4_NL_GAP 1
INLINE float16 DecodeIQ4_NL(const ENCODED_SPACE uchar* block, uint pair,
                            uint which) {
  const char16 table = (char16)(-127, -104, -83, -65, -49, -35, -22, -10, 1, 13,
                                25, 38, 53, 69, 89, 113);
  return HalfAt(block) * LookUp(table, Nibbles(block + 2, which));
}

#define MXFP4_GAP 1
INLINE float16 DecodeMXFP4(const ENCODED_SPACE uchar* block, uint pair,
                           uint which) {
  // Twice the E2M1 floats, and half the power of two, which may be subnormal.
  const char16 table =
      (char16)(0, 1, 2, 3, 4, 6, 8, 12, 0, -1, -2, -3, -4, -6, -8, -12);
  const uint exponent = block[0];
  const uint scale = exponent < 2 ? 0x200000 << exponent : (exponent - 1) << 23;
  return as_float(scale) * LookUp(table, Nibbles(block + 1, which));
}

// For Q4_K and Q5_K. Each group of 32 weights has a scale and an offset of six
// bits. A pair has half of each of two groups.
INLINE float16 ScaleGroup(const ENCODED_SPACE uchar* block, uint pair,
                          uint which, float16 codes) {
#if CPU && !defined(__AVX512F__)
  // Single bytes take more instructions, but none of the busy vector units'.
  const uint group = pair / 2 * 2 + which;
  const ENCODED_SPACE uchar* bytes = block + 4 + group % 4;
  const int scale =
      group < 4 ? bytes[0] & 63 : (bytes[8] & 15) | bytes[0] >> 6 << 4;
  const int offset =
      group < 4 ? bytes[4] & 63 : bytes[8] >> 4 | bytes[4] >> 6 << 4;
  return HalfAt(block) * scale * codes - HalfAt(block + 2) * offset;
#else
  const Codes header = CodesAt(block);
  const uint3 bytes = header.yzw >> pair / 2 % 2 * 16;
  const uint2 low = (uint2)(bytes.z, bytes.z >> 4) & 0x0f0f;
  const uint2 both = pair < 4 ? bytes.xy : low | (bytes.xy >> 2 & 0x3030);
  const uint2 sixes = both >> 8 * which & 63;
  return FromHalf(header.x) * sixes.x * codes -
         FromHalf(header.x >> 16) * sixes.y;
#endif
}

#define Q4_K_GAP 2
INLINE float16 DecodeQ4_K(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  return ScaleGroup(block, pair, which,
                    NibblesLess(block + 16 + 16 * pair, which, 0));
}

#define Q5_K_GAP 2
INLINE float16 DecodeQ5_K(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  const Codes fifths =
      Field(CodesAt(block + 16 + pair % 2 * 16), pair / 2 * 2 + which, 1);
  return ScaleGroup(
      block, pair, which,
      CodesLess(Nibbles(block + 48 + 16 * pair, which) | fifths << 4, 0));
}

#define Q6_K_GAP 4
INLINE float16 DecodeQ6_K(const ENCODED_SPACE uchar* block, uint pair,
                          uint which) {
  const Codes low = CodesAt(block + 16 * pair) >> 4 * which;
  const Codes high = CodesAt(block + 128 + pair / 4 * 32 + pair % 2 * 16) >>
                     (pair & 2) << (4 - 4 * which);
  // Each byte has `low`'s nibble below `high`'s, whose top two bits go unused.
  const Codes codes = high ^ ((high ^ low) & 15 * EACH_BYTE);
  const char scale = (block + 192 + pair / 4 * 8 + pair % 4)[4 * which];
  return HalfAt(block + 208) * scale * FieldLess(codes, 0, 6, 32);
}
