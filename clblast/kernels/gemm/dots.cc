// The dots variant: an item for each element of C, for tiny matrices and their
// batches.

#include <algorithm>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kDots = {"gemm/dots",
#include "clblast/kernels/gemm/dots.cl.inc"
                                 ,
                                 {"WGS"}};

bool Supports(const Planner& planner, const GemmProblem& problem) {
  if (!problem.HasGeneralOperands()) return false;
  const double size = 1.0 * problem.m() * problem.n();
  const Index k = problem.k();
  if (planner.device.is_cpu) return problem.items > 1 && size <= 16 && k <= 64;
  if (planner.parameters.gemm_routine.min_indirect_size == 0) return false;
  // An item waits for each few terms in turn, so a deeper product needs many
  // items to hide that, and a tile that it would hardly fill.
  const double items_per_unit =
      size * problem.items / planner.device.compute_units;
  if (k <= 16) return size <= 256 || items_per_unit * k <= 8192;
  return size <= 64 && k <= items_per_unit && k <= 1024;
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const Index group_size =
      FloorPowerOfTwo(std::min<Index>(64, planner.device.max_group_size));
  const ProgramKey program(kDots, planner.precision, {group_size});
  // Here a task is one element.
  const Tiling tiling = {1,
                         1,
                         problem.k(),
                         /*group_size=*/1,
                         /*tasks_to_fill=*/1,
                         /*min_slice_depth=*/problem.k()};
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.Launch(program, "GemmDots",
                    {CeilDiv(launcher.tasks(), group_size), group_size});
  });
}

}  // namespace

const GemmVariant kDotsGemm = {Supports, Append};

}  // namespace clblast::internal
