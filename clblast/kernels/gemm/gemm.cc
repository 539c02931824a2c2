#include "clblast/kernels/gemm/gemm.h"

#include <algorithm>

#include "clblast/kernels/gemm/sum_slices.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

// The first that supports a problem gets it. The last supports all.
constexpr const GemmVariant* kVariants[] = {&kHopperSplitGemm, &kHopperHalfGemm,
                                            &kMmaGemm,         &kCpuGemm,
                                            &kTiledGemm,       &kDirectGemm};

// Packing does not pay when each packed element is used only a few times.
bool IsSmallOrSkinny(const Planner& planner, const GemmProblem& problem) {
  const double side = planner.parameters.gemm_routine.min_indirect_size;
  if (side == 0) return false;
  const double volume = 1.0 * problem.m() * problem.n() * problem.k();
  return volume < side * side * side ||
         std::min(problem.m(), problem.n()) <= 32 ||
         std::max(problem.m(), problem.n()) <= 64 || problem.k() <= 8;
}

void AppendVariant(const Planner& planner, const GemmProblem& problem) {
  for (const GemmVariant* variant : kVariants) {
    if (variant->supports(planner, problem)) {
      return variant->append(planner, problem);
    }
  }
}

}  // namespace

void AppendGemm(const Planner& planner, const GemmProblem& problem) {
  if (problem.alpha.Is(0) && problem.beta.Is(1)) return;
  if (problem.c.row_stride != 1) {
    return AppendGemm(planner, problem.Transposed());
  }
  if (kDotsGemm.supports(planner, problem)) {
    return kDotsGemm.append(planner, problem);
  }
  if (IsSmallOrSkinny(planner, problem)) {
    return kDirectGemm.append(planner, problem);
  }
  AppendVariant(planner, problem);
}

void AppendEveryGemm(const Planner& planner) {
  // Problems that between them reach every variant, in each layout and tile.
  const MatrixView square = PlaceholderMatrix(128, 128);
  const GemmProblem small = {Scalar(1), square, square, Scalar(0), square};
  for (const MatrixView& a : {square, square.Transposed()}) {
    for (const MatrixView& b : {square, square.Transposed()}) {
      AppendVariant(planner, {Scalar(1), a, b, Scalar(0), square});
    }
  }
  GemmProblem many = small;
  many.items = planner.device.compute_units;
  AppendVariant(planner, many);
  AppendVariant(planner, {Scalar(1), square.Block(0, 0, 128, 1),
                          square.Block(0, 0, 1, 128), Scalar(0), square});
  kDotsGemm.append(planner, small);
  if (planner.parameters.gemm.variant != GemmParameters::kCpu ||
      planner.parameters.gemm_routine.min_indirect_size > 0) {
    AppendEveryDirectShape(planner, small);
  }
  for (const Index slices : {2, 1000}) {
    AppendSumSlices(planner, {0, slices}, Scalar(1), Scalar(0), square);
  }
}

}  // namespace clblast::internal
