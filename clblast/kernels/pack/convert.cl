// Copies between types and strides that copy.cl does not take. A work-item has
// a run of a row. Blocks lie along rows, and only one side has any.
//
// OUTPUT_BYTES, OUTPUT_PARTS  of a Plain output, which need not be of Values
// ENCODED_BITS                8 to write Q8_0, 4 to write Q4_0, or else 0

#include "clblast/kernels/common/matrix.cl"
#ifdef DECODED
#include "clblast/kernels/common/decode.cl"
#endif

#define RUN (ENCODED_BITS > 0 ? 32 : 16)

// What holds any element of the source exactly.
#if INPUT_IS(Int32)
typedef int Exact;
#define LOAD_EXACT(from) (*(from))
#else
typedef Value Exact;
#define LOAD_EXACT(from) Load(from)
#endif

#if OUTPUT_IS(Plain)

#if OUTPUT_BYTES == 8 * OUTPUT_PARTS
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
typedef double OutputReal;
#else
typedef float OutputReal;
#endif

INLINE void Put(global uchar* to, Exact x) {
  global OutputReal* parts = (global OutputReal*)to;
#if COMPLEX
  parts[0] = x.x;
  parts[1] = x.y;
#else
  parts[0] = x;
  if (OUTPUT_PARTS == 2) parts[1] = 0;
#endif
}

#elif OUTPUT_IS(Int32)

INLINE void Put(global uchar* to, Exact x) {
  *(global int*)to = x == x ? convert_int_sat_rte(x) : 0;
}

#else

// Rounding twice can move a number across a tie. It cannot if the first time
// truncates, and keeps in the last bit whether anything was lost.
INLINE void Put(global uchar* to, Exact x) {
  const float truncated = convert_float_rtz(x);
  StoreOutput((global OutputElement*)to,
              as_float(as_uint(truncated) | ((Exact)truncated != x)));
}

#endif

#if ENCODED_BITS > 0

// As ggml does it, which rounds each product.
#pragma OPENCL FP_CONTRACT OFF

INLINE uint Code(float weight, float reciprocal) {
  const float scaled = weight * reciprocal;
  if (isnan(scaled)) return 0;
  return ENCODED_BITS == 8 ? (int)round(clamp(scaled, -127.0f, 127.0f)) & 255
                           : (int)clamp(scaled + 8.5f, 0.0f, 15.0f);
}

INLINE void Encode(global ushort* block, const float* weights) {
  // By their bits, among which NaN is the largest.
  float largest = weights[0];
  UNROLL for (int i = 1; i < RUN; ++i) {
    if (as_uint(fabs(weights[i])) > as_uint(fabs(largest)))
      largest = weights[i];
  }
  const float scale = ENCODED_BITS == 8 ? fabs(largest) / 127 : largest / -8;
  const float reciprocal = scale == 0 ? 0 : (float)Quotient(1, scale);
  vstore_half_rte(scale, 0, (global half*)block);
  UNROLL for (int i = 0; i < 4 * ENCODED_BITS; i += 2) {
    uint pair = Code(weights[i], reciprocal) | Code(weights[i + 1], reciprocal)
                                                   << 8;
    if (ENCODED_BITS == 4) {
      pair |= Code(weights[i % 16 + 16], reciprocal) << 4 |
              Code(weights[i % 16 + 17], reciprocal) << 12;
    }
    block[1 + i / 2] = pair;
  }
}

#elif defined(DECODED)

// Matmul's own conversions come this way, and want wide stores.
INLINE bool PutWholeRun(global uchar* to, const float* weights) {
#if OUTPUT_IS(Int32) || (OUTPUT_IS(Plain) && OUTPUT_BYTES != 4)
  return false;
#else
  if ((size_t)to % 16 != 0) return false;
  typedef struct ALIGNED(16) {
    OutputElement at[RUN];
  } Run;
  Run run;
#if OUTPUT_CONVERTS
  PASTE(OUTPUT, _STORE)(private, 16, vload16(0, weights), run.at);
#else
  vstore16(vload16(0, weights), 0, run.at);
#endif
  *(global Run*)to = run;
  return true;
#endif
}

#endif

kernel GROUP_SIZE(WORK_ITEMS) void ConvertMatrix(
    global Element* source, MatrixLayout source_layout,
    global uchar* destination, MatrixLayout destination_layout,
    const global long* table, long items) {
  const uint item = get_global_id(0);
  if (item >= items) return;
  const uint runs = CEIL_DIV(source_layout.columns, RUN);
  const uint line = item / runs;
  const long column = (long)(item - line * runs) * RUN;
  const uint entry = line / (uint)source_layout.rows;
  const uint row = line - entry * (uint)source_layout.rows;

  const long step = destination_layout.column_stride;
  const long first = OffsetOf(destination_layout, table, entry) +
                     row * destination_layout.row_stride + column * step;
  global uchar* to = destination + destination_layout.origin +
                     first / (ENCODED_BITS > 0 ? RUN : 1) * OUTPUT_BYTES;
#ifdef DECODED
  const Encoded encoded = OpenEncoded(source, source_layout, table, entry, row);
  float weights[RUN];
  vstore16(IN_STORED_ORDER(
               DecodeRun(RowAt(encoded, 0, column), column % BLOCK_LENGTH)),
           0, weights);
  if (step == 1 && PutWholeRun(to, weights)) return;
  UNROLL FOR_EACH(i, RUN, Put(to + i * step * OUTPUT_BYTES, weights[i]));
#else
  const Matrix from = Block(OpenMatrix(source, source_layout, table, entry),
                            row, column, 1, RUN);
#if ENCODED_BITS > 0
  float weights[RUN];
  UNROLL for (int i = 0; i < RUN; ++i) weights[i] =
      LOAD_EXACT(Address(from, 0, i));
  Encode((global ushort*)to, weights);
#else
  for (int i = 0; i < from.columns; ++i) {
    Put(to + i * step * OUTPUT_BYTES, LOAD_EXACT(Address(from, 0, i)));
  }
#endif
#endif
}
