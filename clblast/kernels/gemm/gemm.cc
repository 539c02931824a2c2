#include "clblast/kernels/gemm/gemm.h"

#include <algorithm>
#include <utility>

#include "clblast/kernels/product/split_k.h"

namespace clblast::internal {

// The first to offer a device a kernel is its main one. The last takes every
// problem, on every device.
constexpr const GemmVariant& (*kVariants[])() = {
    VariantOf<struct HopperSplitGemm>,      // hopper/split.cc
    VariantOf<struct HopperNarrowGemm>,     // hopper/narrow.cc
    VariantOf<struct MmaGemm>,              // matrix_core/mma.cc
    VariantOf<struct MmaUnalignedGemm>,     // matrix_core/unaligned.cc
    VariantOf<struct CpuPackedGemm>,        // cpu/packed.cc
    VariantOf<struct CpuThinGemm>,          // cpu/thin.cc
    VariantOf<struct CpuDirectGemm>,        // cpu/direct.cc
    VariantOf<struct TiledGemm>,            // portable/tiled.cc
    VariantOf<struct HopperQuantisedGemm>,  // hopper/quantised.cc
    VariantOf<struct MmaSkinnyGemm>,        // matrix_core/skinny.cc
    VariantOf<struct CpuSkinnyGemm>,        // cpu/skinny.cc
    VariantOf<struct SkinnyGemm>,           // portable/skinny.cc
    VariantOf<struct ThinGemm>,             // portable/thin.cc
    VariantOf<struct DotsGemm>,             // portable/dots.cc
    VariantOf<struct DirectGemm>,           // portable/direct.cc
};

namespace {

using Role = GemmVariant::Role;

Role RoleOf(const GemmKernel& kernel) { return kernel.variant().traits.role; }

// How much the threshold speaks against a kernel. That counts before its time.
int Objection(const GemmParameters& p, const GemmKernel& direct,
              const GemmKernel& kernel, const GemmProblem& problem) {
  if (!p.min_indirect_size) return 0;
  // It chooses between the kernels that users can set.
  if (kernel.variant().traits.decodes) return 2;
  const double side = *p.min_indirect_size;
  const Index m = problem.m(), n = problem.n(), k = problem.k();
  if (RoleOf(kernel) == Role::kDirect) {
    return std::min({m, n, k}) < side ? 0 : 2;
  }
  if (RoleOf(direct) == Role::kDirect && 1.0 * m * n * k < side * side * side) {
    return 2;
  }
  return side == 0 && RoleOf(kernel) == Role::kIndirect &&
                 &kernel != p.kernels.front().get()
             ? 1
             : 0;
}

// With so little work on a GPU, larger tiles of the same arithmetic gain less
// than their estimates would take.
bool IsSlight(const Planner& planner, const GemmProblem& problem) {
  if (planner.device.is_cpu) return false;
  const Figures& figures = planner.figures();
  const double m = problem.m(), n = problem.n(), k = problem.k();
  const double seconds =
      figures.MemorySeconds((m * k + n * k + m * n) * problem.b.type.bytes()) +
      m * n * k *
          figures.MultiplyAddSeconds(&Figures::vector_mflops, problem.b.type) /
          planner.device.compute_units;
  return seconds * problem.batch_count < figures.LaunchSeconds() / 4;
}

GemmChoice Choose(const Planner& planner, const GemmKernel& direct,
                  const GemmProblem& problem) {
  const GemmParameters& p = planner.parameters.gemm;
  const GemmKernel* best = p.last_resort.get();
  std::pair<int, double> least = {3, kNever};
  const auto is_settled = [&] {
    return least.first == 0 && IsBoundByHost(planner, least.second);
  };
  const auto consider = [&](const GemmKernel& kernel) {
    if (is_settled()) return;
    const int objection = Objection(p, direct, kernel, problem);
    if (objection > least.first) return;
    const std::pair rank = {objection, kernel.Seconds(planner, problem)};
    if (rank.second == kNever || rank >= least) return;
    least = rank;
    best = &kernel;
  };
  // Those for the smallest products go first.
  for (const GemmKernelPtr& kernel : p.kernels) {
    if (RoleOf(*kernel) == Role::kDirect) consider(*kernel);
  }
  consider(direct);
  if (is_settled()) return {best, least.second};
  const bool is_slight = least.first == 0 && IsSlight(planner, problem);
  for (const GemmKernelPtr& kernel : p.kernels) {
    const GemmVariant::Traits& traits = kernel->variant().traits;
    if (traits.role == Role::kDirect ||
        (is_slight && traits.role == Role::kIndirect &&
         traits.rate == &Figures::vector_mflops)) {
      continue;
    }
    consider(*kernel);
  }
  return {best, least.second};
}

void Append(const Planner& planner, const GemmKernel& direct,
            const GemmProblem& problem) {
  if (problem.alpha.Is(0) && problem.beta.Is(1)) return;
  if (problem.c.row_stride != 1) {
    return Append(planner, direct, problem.Transposed());
  }
  Choose(planner, direct, problem).kernel->Append(planner, problem);
}

}  // namespace

absl::Span<const GemmVariant& (*const)()> GemmVariants() { return kVariants; }

GemmParameters DefaultGemmParameters(const GemmTarget& target,
                                     bool strict_math) {
  GemmParameters p;
  p.strict_math = strict_math;
  if (target.level == FallbackLevel::kMinimal) p.min_indirect_size = kUnbounded;
  for (const auto variant : kVariants) {
    const GemmVariant::Traits& traits = variant().traits;
    if (strict_math && traits.SplitsFloats(target.type)) continue;
    for (const GemmKernelPtr& kernel : variant().defaults(target)) {
      p.last_resort = kernel;
      if (traits.role == Role::kIndirect || !traits.number) {
        p.kernels.push_back(kernel);
      } else if (p.direct == nullptr) {
        p.direct = p.convolution_direct = kernel;
      }
    }
  }
  return p;
}

GemmChoice ChooseGemm(const Planner& planner, const GemmProblem& problem) {
  return Choose(planner, *planner.parameters.gemm.direct, problem);
}

void AppendGemm(const Planner& planner, const GemmProblem& problem) {
  Append(planner, *planner.parameters.gemm.direct, problem);
}

void AppendConvolutionGemm(const Planner& planner, const GemmProblem& problem) {
  Append(planner, *planner.parameters.gemm.convolution_direct, problem);
}

void AppendEveryGemm(const Planner& planner, DataType type) {
  const GemmParameters& p = planner.parameters.gemm;
  const MatrixView square = PlaceholderMatrix(type, 128, 128);
  const GemmProblem problem = {Scalar(1), square, square, Scalar(0), square};
  // Some kernels have such an operand copied first.
  GemmProblem unaligned = problem;
  unaligned.a.offset = 1;
  for (const GemmKernelPtr& kernel : p.kernels) {
    kernel->AppendEvery(planner, problem);
    kernel->AppendEvery(planner, unaligned);
  }
  for (const GemmKernelPtr& direct : {p.direct, p.convolution_direct}) {
    direct->AppendEvery(planner, problem);
    // Nothing is declined more often than an alpha of zero.
    const GemmKernel& taker =
        *Choose(planner, *direct,
                {Scalar(0), square, square, Scalar(0), square})
             .kernel;
    if (&taker == p.last_resort.get()) taker.AppendEvery(planner, problem);
  }
  for (const Index splits : {2, 1000}) {
    AppendSplitKReduction(planner, {0, splits}, Scalar(1), Scalar(0), square);
  }
}

}  // namespace clblast::internal
