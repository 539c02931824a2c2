#include "clblast/kernels/gemm/launch.h"

#include <algorithm>
#include <tuple>

#include "clblast/kernels/product/split_k.h"

namespace clblast::internal {
namespace {

// A GPU writes C faster down its columns. So bands are as tall as their rows of
// A fit the cache, which grows with the compute units.
Index BandRows(const DeviceInfo& device, const GemmProblem& problem,
               const GemmLayout& layout) {
  constexpr Index kLeast = 8;
  constexpr Index kCacheBytesPerUnit = 32 * kKiB;
  if (device.is_cpu || layout.row_tiles <= kLeast ||
      !problem.HasGeneralOperands()) {
    return kLeast;
  }
  const Index row_bytes =
      problem.b.type.BytesOf(layout.tile_rows * layout.split_depth);
  return std::clamp(device.compute_units * kCacheBytesPerUnit / row_bytes,
                    kLeast, layout.row_tiles);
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
  layout_.tile_rows = tiling.tile_m;
  layout_.tile_columns = tiling.tile_n;
  layout_.row_tiles = CeilDiv(problem.m(), tiling.tile_m);
  layout_.column_tiles = CeilDiv(problem.n(), tiling.tile_n);
  std::tie(layout_.splits, layout_.split_depth) =
      SplitK(planner, problem, tiling);
  const Index passes = layout_.splits * problem.batch_count;
  layout_.tasks = layout_.row_tiles * layout_.column_tiles * passes;
  layout_.by_tiles = Reciprocal(layout_.row_tiles * layout_.column_tiles);
  layout_.by_splits = Reciprocal(layout_.splits);
  const Index band_rows = BandRows(planner.device, problem, layout_);
  layout_.band_rows = band_rows;
  layout_.by_band = Reciprocal(band_rows * layout_.column_tiles);
  layout_.by_band_rows = Reciprocal(band_rows);
  layout_.by_last_rows = Reciprocal((layout_.row_tiles - 1) % band_rows + 1);
  layout_.has_structured_operand = !problem.HasGeneralOperands();
  if (layout_.splits == 1) return;
  layout_.partials = planner.plan.AllocateScratch(
      problem.m() * problem.n() * passes * problem.c.type.value_bytes(), 1);
  uses_scratch_ = true;
}

Grid GemmLauncher::PersistentGroups() const {
  if (problem_.IsUneven()) return GroupPerTask();
  const Index waves = CeilDiv(tasks(), planner_.device.compute_units);
  return {CeilDiv(tasks(), waves), group_size_};
}

void GemmLauncher::AllocateWorkspace(Index bytes) {
  layout_.workspace = planner_.plan.AllocateScratch(bytes, 1);
  uses_scratch_ = true;
}

void GemmLauncher::Finish() {
  if (layout_.splits == 1) return;
  AppendSplitKReduction(planner_, {layout_.partials, layout_.splits},
                        problem_.alpha, problem_.beta, problem_.c,
                        problem_.batch_count, problem_.fusion);
}

Launch& GemmLauncher::Add(ProgramKey program, const char* kernel,
                          const Grid& grid, bool writes_c) {
  // The launch that adds the splits up has the epilogue.
  if (layout_.splits > 1) program.types.fusion.reset();
  internal::Launch& launch = planner_.plan.Add(program, kernel, grid);
  launch.Arguments(problem_.a.buffer, problem_.b.buffer,
                   Written{writes_c ? problem_.c.buffer : Buffer()},
                   uses_scratch_ ? Buffer::Scratch() : Buffer(),
                   planner_.plan.TableBuffer(), layout_, problem_.alpha.value,
                   problem_.beta.value);
  if (program.types.fusion) problem_.fusion.AppendArguments(launch);
  return launch;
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
