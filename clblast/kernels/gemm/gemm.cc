#include "clblast/kernels/gemm/gemm.h"

#include <algorithm>
#include <cmath>

#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

// The first that supports a problem gets it. The last supports all.
constexpr const GemmVariant* kVariants[] = {
    &kHopperSplitGemm, &kHopperHalfGemm, &kCpuGemm, &kTiledGemm, &kDirectGemm};

// Packing does not pay when each packed element is used only a few times.
bool IsSmallOrSkinny(const Planner& planner, const GemmProblem& problem) {
  const double side = planner.parameters.gemm_routine.min_indirect_size;
  if (side == 0) return false;
  const double volume = 1.0 * problem.m() * problem.n() * problem.k();
  return volume < side * side * side ||
         std::min(problem.m(), problem.n()) <= 32 ||
         std::max(problem.m(), problem.n()) <= 64 || problem.k() <= 8;
}

}  // namespace

void AppendGemm(const Planner& planner, const GemmProblem& problem) {
  if (problem.alpha.Is(0) && problem.beta.Is(1)) return;
  if (problem.c.row_stride != 1) {
    return AppendGemm(planner, problem.Transposed());
  }
  if (IsSmallOrSkinny(planner, problem)) {
    return kDirectGemm.append(planner, problem);
  }
  for (const GemmVariant* variant : kVariants) {
    if (variant->supports(planner, problem)) {
      return variant->append(planner, problem);
    }
  }
}

}  // namespace clblast::internal
