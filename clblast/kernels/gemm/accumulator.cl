// The sums of an instruction, which for int8 are int32. This comes before the
// epilogue, and tells it so.

#include "clblast/kernels/common/value.cl"

#if INPUT_IS(Int8)

typedef int Accumulator;

#if OUTPUT_IS(Int32)
#define INTEGER_SUMS
#endif

INLINE Real FromAccumulator(int sum) {
  return OUTPUT_IS(Int32) ? as_float(sum) : (float)sum;
}

#else

typedef Real Accumulator;

INLINE Real FromAccumulator(Real sum) { return sum; }

#endif
