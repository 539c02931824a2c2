// Division of integers by a number that the host knows. A GPU's own takes much
// of a small launch's time.

#include "clblast/kernels/common/value.cl"

// number / d, given Reciprocal(d) of core/integers.h.
INLINE uint Divided(uint number, ulong reciprocal) {
  const ulong low = (ulong)(uint)reciprocal * number + (uint)reciprocal;
  const ulong high = (reciprocal >> 32) * number + (reciprocal >> 32);
  return (high + (low >> 32)) >> 32;
}
