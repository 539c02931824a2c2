// The ways to multiply. Each is given a problem whose C is column-major.

#ifndef CLBLAST_KERNELS_GEMM_VARIANTS_H_
#define CLBLAST_KERNELS_GEMM_VARIANTS_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

struct GemmVariant {
  bool (*supports)(const Planner& planner, const GemmProblem& problem);
  void (*append)(const Planner& planner, const GemmProblem& problem);
};

extern const GemmVariant kDotsGemm;
extern const GemmVariant kHopperSplitGemm;
extern const GemmVariant kHopperHalfGemm;
extern const GemmVariant kMmaGemm;
extern const GemmVariant kCpuThinGemm;
extern const GemmVariant kCpuGemm;
extern const GemmVariant kTiledGemm;
extern const GemmVariant kDirectGemm;

// The direct variant, once in each of its shapes.
void AppendEveryDirectShape(const Planner& planner, const GemmProblem& problem);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_VARIANTS_H_
