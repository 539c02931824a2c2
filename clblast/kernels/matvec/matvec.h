// The matvec family: a matrix of any structure and storage times a vector.

#ifndef CLBLAST_KERNELS_MATVEC_MATVEC_H_
#define CLBLAST_KERNELS_MATVEC_MATVEC_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// y = alpha * a * x + beta * y
struct MatvecProblem {
  Scalar alpha;
  MatrixView a;
  VectorView x;
  Scalar beta;
  VectorView y;
  bool is_in_place = false;  // y is x, or a part of it.
};

void AppendMatvec(const Planner& planner, const MatvecProblem& problem);

// Of a general, dense matrix.
VectorView FirstColumn(const MatrixView& matrix);

// x = a * x, for a triangular `a`.
void AppendMatvecInPlace(const Planner& planner, const MatrixView& a,
                         const VectorView& x);

// A launch of every program that the functions above can use.
void AppendEveryMatvec(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MATVEC_MATVEC_H_
