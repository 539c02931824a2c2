// A CPU's kernel for products so small that packing, and even a launch's
// arguments, would take longer than the arithmetic.

#ifndef CLBLAST_KERNELS_PRODUCT_CPU_SMALL_H_
#define CLBLAST_KERNELS_PRODUCT_CPU_SMALL_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// c = alpha * a * b + beta * c, with any strides, in vectors of `lanes`.
struct SmallProduct {
  Scalar alpha;
  const MatrixView& a;
  const MatrixView& b;
  Scalar beta;
  const MatrixView& c;
  Index lanes;
};

// kNever if the kernel cannot take the product.
double CpuSmallSeconds(const Planner& planner, const SmallProduct& product);

void AppendCpuSmall(const Planner& planner, const SmallProduct& product);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PRODUCT_CPU_SMALL_H_
