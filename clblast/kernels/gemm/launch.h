// The host's side of task.cl: launches a kernel on the tasks of a product.

#ifndef CLBLAST_KERNELS_GEMM_LAUNCH_H_
#define CLBLAST_KERNELS_GEMM_LAUNCH_H_

#include "clblast/kernels/gemm/tiling.h"
#include "clblast/kernels/task_queue.h"

namespace clblast::internal {

// An argument of every GEMM kernel.
struct GemmLayout {
  MatrixLayout a;
  MatrixLayout b;  // Transposed, so that both operands are rows by k.
  MatrixLayout c;
  Index alpha_table = 0;
  Index beta_table = 0;
  Index tile_rows = 0;
  Index tile_columns = 0;
  Index row_tiles = 0;
  Index column_tiles = 0;
  Index splits = 0;
  Index split_depth = 0;
  Index tasks = 0;      // Tiles, times splits, times batch entries.
  Index band_rows = 0;  // In tiles: see TilePosition().
  // The reciprocals of the tiles, the splits, a band's tiles, its rows, and the
  // rows of the last.
  Index by_tiles = 0;
  Index by_splits = 0;
  Index by_band = 0;
  Index by_band_rows = 0;
  Index by_last_rows = 0;
  Index has_structured_operand = 0;
  // Byte offsets in scratch: the splits' sums, and a variant's own data.
  Index partials = 0;
  Index workspace = 0;
};

//   GemmLauncher launcher(planner, problem, tiling);
//   launcher.Launch(program, "GemmTiled", launcher.GroupPerTask());
class GemmLauncher {
 public:
  GemmLauncher(const Planner& planner, const GemmProblem& problem,
               const Tiling& tiling);

  Index tasks() const { return layout_.tasks; }
  Grid GroupPerTask() const { return {tasks(), group_size_}; }
  // For a persistent kernel: at most one work-group for each compute unit, and
  // no more than keeps them even. Uneven tasks get one each, so that the device
  // shares them out.
  Grid PersistentGroups() const;

  // Later launches are given the scratch, even if `bytes` is zero.
  void AllocateWorkspace(Index bytes);

  // The launch that multiplies, and with split-K the one that adds up. A kernel
  // may take `more` arguments after the usual ones.
  template <typename... More>
  void Launch(const ProgramKey& program, const char* kernel, const Grid& grid,
              const More&... more) {
    Add(program, kernel, grid, /*writes_c=*/layout_.splits == 1)
        .Arguments(more...);
    Finish();
  }

  // The same, for a CPU's kernel that takes its tasks from `queue`.
  template <typename... More>
  void Launch(const ProgramKey& program, const char* kernel,
              const TaskQueue& queue, const More&... more) {
    queue.AppendArguments(planner_.plan, Add(program, kernel, queue.grid(),
                                             /*writes_c=*/layout_.splits == 1)
                                             .Arguments(more...));
    Finish();
  }

  // A launch before that one. It must write only scratch unless `writes_c`.
  internal::Launch& Add(ProgramKey program, const char* kernel,
                        const Grid& grid, bool writes_c = false);

 private:
  void Finish();

  const Planner& planner_;
  const GemmProblem& problem_;
  const Plan::ScratchScope scratch_scope_;
  Index group_size_;
  bool uses_scratch_ = false;
  GemmLayout layout_;
};

// `packed` holds the values of `operand`. This also gives it the operand's
// size, and the triangle outside which kernels can skip it.
MatrixView StandInFor(const MatrixView& operand, MatrixView packed);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_LAUNCH_H_
