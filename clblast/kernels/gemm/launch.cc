#include "clblast/kernels/gemm/launch.h"

#include <algorithm>

#include "clblast/kernels/gemm/sum_slices.h"

namespace clblast::internal {
namespace {

Index CountSlices(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling, Index tiles) {
  if (problem.alpha.Is(0) || 2 * tiles > tiling.tasks_to_fill) return 1;
  const Index slice_bytes =
      problem.m() * problem.n() * problem.items * ValueBytes(planner.precision);
  const Index room = planner.plan.ScratchAvailable() -
                     tiling.note_bytes * tiling.tasks_to_fill;
  return std::max<Index>(
      1, std::min({tiling.tasks_to_fill / tiles,
                   problem.k() / tiling.min_slice_depth, room / slice_bytes}));
}

}  // namespace

GemmLauncher::GemmLauncher(const Planner& planner, const GemmProblem& problem,
                           const Tiling& tiling)
    : planner_(planner),
      problem_(problem),
      scratch_scope_(planner.plan),
      group_size_(tiling.group_size) {
  layout_.a = problem.a.layout();
  layout_.b = problem.b.Transposed().layout();
  layout_.c = problem.c.layout();
  layout_.alpha_table = problem.alpha.table;
  layout_.beta_table = problem.beta.table;
  layout_.tile_rows = tiling.rows;
  layout_.tile_columns = tiling.columns;
  layout_.row_tiles = CeilDiv(problem.m(), tiling.rows);
  layout_.column_tiles = CeilDiv(problem.n(), tiling.columns);

  const Index tiles = layout_.row_tiles * layout_.column_tiles * problem.items;
  const Index slices = CountSlices(planner, problem, tiling, tiles);
  layout_.slice_depth = RoundUp(CeilDiv(problem.k(), slices), tiling.depth);
  layout_.slices = CeilDiv(problem.k(), layout_.slice_depth);
  layout_.tasks = tiles * layout_.slices;
  if (layout_.slices > 1) {
    const Index sums =
        problem.m() * problem.n() * problem.items * layout_.slices;
    layout_.partial_sums =
        planner.plan.AllocateScratch(sums * ValueBytes(planner.precision), 1);
    uses_scratch_ = true;
  }
}

Grid GemmLauncher::ResidentGroups() const {
  if (problem_.IsUneven()) return GroupPerTask();
  const Index rounds = CeilDiv(tasks(), planner_.device.compute_units);
  return {CeilDiv(tasks(), rounds), group_size_};
}

void GemmLauncher::AllocateNotes(Index bytes) {
  layout_.notes = planner_.plan.AllocateScratch(bytes, 1);
  uses_scratch_ = true;
}

Launch& GemmLauncher::Launch(const ProgramKey& program, const char* kernel,
                             const Grid& grid) {
  return Add(program, kernel, grid, /*writes_c=*/layout_.slices == 1);
}

Launch& GemmLauncher::Prepare(const ProgramKey& program, const char* kernel,
                              const Grid& grid) {
  return Add(program, kernel, grid, /*writes_c=*/false);
}

void GemmLauncher::Finish() {
  if (layout_.slices == 1) return;
  AppendSumSlices(planner_, {layout_.partial_sums, layout_.slices},
                  problem_.alpha, problem_.beta, problem_.c, problem_.items);
}

Launch& GemmLauncher::Add(const ProgramKey& program, const char* kernel,
                          const Grid& grid, bool writes_c) {
  return planner_.plan.Add(program, kernel, grid)
      .Arguments(problem_.a.buffer, problem_.b.buffer,
                 Written{writes_c ? problem_.c.buffer : Buffer()},
                 uses_scratch_ ? Buffer::Scratch() : Buffer(),
                 planner_.plan.TableBuffer(), layout_, problem_.alpha.value,
                 problem_.beta.value);
}

MatrixView StandInFor(const MatrixView& operand, MatrixView packed) {
  packed.rows = operand.rows;
  packed.columns = operand.columns;
  if (!operand.structure.Has(Structure::kMirrored)) {
    packed.structure = operand.structure;
    packed.structure.flags = 0;
  }
  return packed;
}

}  // namespace clblast::internal
