#include "clblast/kernels/gemm/gemm.h"

#include <algorithm>

#include "clblast/kernels/gemm/cpu_direct.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/sum_slices.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

// The first that supports a problem gets it. The last supports all.
constexpr const GemmVariant* kVariants[] = {
    &kHopperSplitGemm, &kHopperHalfGemm, &kMmaGemm,   &kCpuThinGemm,
    &kCpuGemm,         &kTiledGemm,      &kDirectGemm};

bool IsHalfOnHopper(const Planner& planner) {
  return planner.parameters.gemm.variant == GemmParameters::kHopper &&
         planner.precision == Precision::kHalf;
}

bool IsSmall(const Planner& planner, const GemmProblem& problem) {
  double side = planner.parameters.gemm_routine.min_indirect_size;
  // Each copy's launch takes as long as the tensor cores' whole product.
  if (IsHalfOnHopper(planner) && BytesToCopy(planner, problem) > 0) side *= 2;
  return 1.0 * problem.m() * problem.n() * problem.k() < side * side * side;
}

bool TryDirectOnCpu(const Planner& planner, const GemmProblem& problem) {
  const DirectParameters& p = planner.parameters.gemm_direct;
  return p.variant == DirectParameters::kCpu && IsSmall(planner, problem) &&
         TryCpuDirectGemm(planner, problem, p.vwmd);
}

// Large tiles would be nearly empty, and packing does not pay when each packed
// element is used only a few times.
bool WantsPortableDirect(const Planner& planner, const GemmProblem& problem) {
  if (planner.parameters.gemm_routine.min_indirect_size == 0 ||
      planner.parameters.gemm_direct.variant != DirectParameters::kPortable) {
    return false;
  }
  const Index m = problem.m(), n = problem.n(), k = problem.k();
  const bool is_in_place =
      planner.parameters.gemm.variant == GemmParameters::kMma ||
      IsHalfOnHopper(planner);
  const Index few = is_in_place ? 32 : 64;
  return IsSmall(planner, problem) || std::min(m, n) <= few ||
         std::max(m, n) <= 64 || k < (IsDouble(planner.precision) ? 16 : few);
}

void AppendVariant(const Planner& planner, const GemmProblem& problem) {
  for (const GemmVariant* variant : kVariants) {
    if (variant->supports(planner, problem)) {
      return variant->append(planner, problem);
    }
  }
}

void AppendEveryLayout(const Planner& planner, const MatrixView& square,
                       Index items) {
  for (const MatrixView& a : {square, square.Transposed()}) {
    for (const MatrixView& b : {square, square.Transposed()}) {
      AppendVariant(planner, {Scalar(1), a, b, Scalar(0), square, items});
    }
  }
}

}  // namespace

void AppendGemm(const Planner& planner, const GemmProblem& problem) {
  if (problem.alpha.Is(0) && problem.beta.Is(1)) return;
  if (problem.c.row_stride != 1) {
    return AppendGemm(planner, problem.Transposed());
  }
  if (TryDirectOnCpu(planner, problem)) return;
  if (kDotsGemm.supports(planner, problem)) {
    return kDotsGemm.append(planner, problem);
  }
  if (WantsPortableDirect(planner, problem)) {
    return kDirectGemm.append(planner, problem);
  }
  AppendVariant(planner, problem);
}

void AppendEveryGemm(const Planner& planner) {
  // Problems that between them reach every variant, in each layout and tile.
  const MatrixView square = PlaceholderMatrix(128, 128);
  const GemmProblem small = {Scalar(1), square, square, Scalar(0), square};
  const Index units = planner.device.compute_units;
  for (const Index items : {Index{1}, std::max<Index>(1, units / 4),
                            std::max<Index>(1, units / 2), 4 * units}) {
    AppendEveryLayout(planner, square, items);
  }
  AppendEveryLayout(planner, PlaceholderMatrix(2048, 2048), 1);
  AppendVariant(planner, {Scalar(1), square.Block(0, 0, 128, 1),
                          square.Block(0, 0, 1, 128), Scalar(0), square});
  for (const MatrixView& a : {square, square.Transposed()}) {
    const MatrixView two_columns = PlaceholderMatrix(128, 2);
    const GemmProblem thin = {Scalar(1), a, two_columns, Scalar(0),
                              two_columns};
    if (kCpuThinGemm.supports(planner, thin)) {
      kCpuThinGemm.append(planner, thin);
    }
  }
  kDotsGemm.append(planner, small);
  if (planner.parameters.gemm_direct.variant == DirectParameters::kPortable) {
    AppendEveryDirectShape(planner, small);
  }
  const MatrixView two_by_two = PlaceholderMatrix(2, 2);
  for (const MatrixView& a : {two_by_two, two_by_two.Transposed()}) {
    TryDirectOnCpu(planner, {Scalar(1), a, two_by_two, Scalar(0), two_by_two});
  }
  for (const Index slices : {2, 1000}) {
    AppendSumSlices(planner, {0, slices}, Scalar(1), Scalar(0), square);
  }
}

}  // namespace clblast::internal
