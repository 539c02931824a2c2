// The reduce family: one number from a vector or two.

#ifndef CLBLAST_KERNELS_REDUCE_REDUCE_H_
#define CLBLAST_KERNELS_REDUCE_REDUCE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Kernels get this as it is: see partial.cl.
enum class Reduction : Index {
  kDot,
  kSum,
  // These write a real number.
  kAbsoluteSum,
  kNorm,
  // These write the position of the first extreme, as an unsigned int.
  kAbsoluteMax,
  kAbsoluteMin,
  kMax,
  kMin,
};

// The offset of `result` counts elements of the vectors' type, or unsigned
// ints. Only kDot has a `y`.
void AppendReduction(const Planner& planner, Reduction reduction,
                     const VectorView& result, const VectorView& x,
                     const VectorView& y = {});

// A launch of every program that the functions above can use.
void AppendEveryReduction(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_REDUCE_REDUCE_H_
