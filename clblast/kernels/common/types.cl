// The encodings of core/data_type.h: how each type lies in a buffer. An
// encoding X has a number of its own, and
//
//   X_ELEMENT                          what a buffer holds
//   X_LOAD(space, lanes, from)         the values at an address in `space`
//   X_STORE(space, lanes, values, to)  rounds to nearest
//
// `lanes` is the width of a vector, or empty for one value. The address needs
// no more than an element's alignment.

// A type that kernels compute in. vector.cl moves its vectors.
#define Plain_NUMBER 0
#define Plain_ELEMENT Value
#define Plain_LOAD(space, lanes, from) (*(from))
#define Plain_STORE(space, lanes, values, to) (*(to) = (values))

// These functions need no extension.
#define Half_NUMBER 1
#define Half_ELEMENT ushort
#define Half_LOAD(space, lanes, from) \
  PASTE(vload_half, lanes)(0, (const space half*)(from))
#define Half_STORE(space, lanes, values, to) \
  PASTE(PASTE(vstore_half, lanes), _rte)(values, 0, (space half*)(to))

// The other types have functions in narrow.cl, most of them for one number.
// Compilers put those of a vector together again.
#define BYTES(from) (*(from))
#define BYTES2(from) vload2(0, from)
#define BYTES4(from) vload4(0, from)
#define BYTES8(from) vload8(0, from)
#define BYTES16(from) vload16(0, from)
#define LOAD_EACH(f, from) f(*(from))
// As flat lists: Oclgrind's check of values crashes on a vector made of
// vectors.
#define LIST2(f, from) f(*(from)), f((from)[1])
#define LIST4(f, from) LIST2(f, from), LIST2(f, (from) + 2)
#define LIST8(f, from) LIST4(f, from), LIST4(f, (from) + 4)
#define LOAD_EACH2(f, from) (float2)(LIST2(f, from))
#define LOAD_EACH4(f, from) (float4)(LIST4(f, from))
#define LOAD_EACH8(f, from) (float8)(LIST8(f, from))
#define LOAD_EACH16(f, from) (float16)(LIST8(f, from), LIST8(f, (from) + 8))
#define STORE_EACH(f, x, to) (*(to) = f(x))
#define STORE_EACH2(f, x, to) (*(to) = f((x).lo), (to)[1] = f((x).hi))
#define STORE_EACH4(f, x, to) \
  (STORE_EACH2(f, (x).lo, to), STORE_EACH2(f, (x).hi, (to) + 2))
#define STORE_EACH8(f, x, to) \
  (STORE_EACH4(f, (x).lo, to), STORE_EACH4(f, (x).hi, (to) + 4))
#define STORE_EACH16(f, x, to) \
  (STORE_EACH8(f, (x).lo, to), STORE_EACH8(f, (x).hi, (to) + 8))

#define Bfloat16_NUMBER 2
#define Bfloat16_ELEMENT ushort
#define Bfloat16_LOAD(space, lanes, from) \
  PASTE(LOAD_EACH, lanes)(FromBfloat16, from)
#define Bfloat16_STORE(space, lanes, values, to) \
  PASTE(STORE_EACH, lanes)(ToBfloat16, values, to)

#define E4M3_NUMBER 3
#define E4M3_ELEMENT uchar
#define E4M3_LOAD(space, lanes, from) \
  PASTE(FromE4M3x, lanes)(PASTE(BYTES, lanes)(from))
#define E4M3_STORE(space, lanes, values, to) \
  PASTE(STORE_EACH, lanes)(ToE4M3, values, to)

#define E5M2_NUMBER 4
#define E5M2_ELEMENT uchar
#define E5M2_LOAD(space, lanes, from) \
  PASTE(FromE5M2x, lanes)(PASTE(BYTES, lanes)(from))
#define E5M2_STORE(space, lanes, values, to) \
  PASTE(STORE_EACH, lanes)(ToE5M2, values, to)

#define Int8_NUMBER 5
#define Int8_ELEMENT char
#define Int8_LOAD(space, lanes, from) \
  PASTE(LOAD_EACH, lanes)(convert_float, from)
#define Int8_STORE(space, lanes, values, to) \
  PASTE(STORE_EACH, lanes)(ToInt8, values, to)

#define Int32_NUMBER 6
#define Int32_ELEMENT int
#define Int32_LOAD(space, lanes, from) PASTE(LOAD_EACH, lanes)(FromInt32, from)
#define Int32_STORE(space, lanes, values, to) \
  PASTE(STORE_EACH, lanes)(ToInt32, values, to)
