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
