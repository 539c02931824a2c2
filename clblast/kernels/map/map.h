// The map family: each element of the result comes from the elements at the
// same place in up to three vectors.

#ifndef CLBLAST_KERNELS_MAP_MAP_H_
#define CLBLAST_KERNELS_MAP_MAP_H_

#include <array>

#include "clblast/kernels/planner.h"

namespace clblast::internal {

struct MapProblem {
  enum Operation {
    kSwap,
    kScale,           // x = alpha x
    kCopy,            // y = x
    kAxpy,            // y = alpha x + y
    kHadamard,        // z = alpha x y + beta z
    kRotate,          // By the angle whose cosine is alpha, and sine beta.
    kRotateModified,  // By the matrix that the five elements of z describe.
  };

  Operation operation;
  VectorView x;
  VectorView y = {};
  VectorView z = {};
  Factor alpha = Scalar();
  Scalar beta = {};
  Index batch_count = 1;  // For kAxpy.
};

void AppendMap(const Planner& planner, const MapProblem& problem);

// The reference BLAS's ROTG and ROTMG, with their arguments in its order.
void AppendMakeRotation(const Planner& planner,
                        const std::array<VectorView, 4>& scalars);
void AppendMakeModifiedRotation(const Planner& planner,
                                const std::array<VectorView, 5>& scalars);

// A launch of every program that the functions above can use.
void AppendEveryMap(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MAP_MAP_H_
