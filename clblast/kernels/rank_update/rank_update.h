// The rank update family: adds outer products to what a matrix stores.

#ifndef CLBLAST_KERNELS_RANK_UPDATE_RANK_UPDATE_H_
#define CLBLAST_KERNELS_RANK_UPDATE_RANK_UPDATE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// a += alpha * u * v^T, and with `adds_adjoint` its conjugate transpose too.
struct RankUpdateProblem {
  Scalar alpha;
  VectorView u;
  VectorView v;
  MatrixView a;
  bool adds_adjoint = false;
};

void AppendRankUpdate(const Planner& planner, const RankUpdateProblem& problem);

// A launch of every program that the functions above can use.
void AppendEveryRankUpdate(const Planner& planner, DataType type);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_RANK_UPDATE_RANK_UPDATE_H_
