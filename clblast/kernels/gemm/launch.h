// The host's side of task.cl: cuts a product into tasks and launches a kernel
// on them.

#ifndef CLBLAST_KERNELS_GEMM_LAUNCH_H_
#define CLBLAST_KERNELS_GEMM_LAUNCH_H_

#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// How a variant works through a product.
struct Tiling {
  // A task's part of C, and the step in which it goes along k.
  Index rows;
  Index columns;
  Index depth;
  Index group_size;
  // With fewer tiles than would fill the device, k is cut into slices too.
  Index tasks_to_fill;
  Index min_slice_depth;
  // Scratch for each element of A and of B, padded to whole tiles.
  Index packed_bytes = 0;
  Index note_bytes = 0;  // Scratch for each task, at most.
};

// An argument of every GEMM kernel.
struct GemmLayout {
  MatrixLayout a;
  MatrixLayout b;  // Transposed, so that both operands are rows by k.
  MatrixLayout c;
  Index alpha_table;
  Index beta_table;
  Index tile_rows;
  Index tile_columns;
  Index row_tiles;
  Index column_tiles;
  Index slices;
  Index slice_depth;
  Index tasks;  // Tiles, times slices, times items.
  // Byte offsets in scratch: the slices' sums, and a variant's own data.
  Index partial_sums;
  Index notes;
};

//   GemmLauncher launcher(planner, problem, tiling);
//   launcher.Launch(program, "GemmTiled", launcher.GroupPerTask());
//   launcher.Finish();
class GemmLauncher {
 public:
  // C must be column-major.
  GemmLauncher(const Planner& planner, const GemmProblem& problem,
               const Tiling& tiling);

  Index tasks() const { return layout_.tasks; }
  Grid GroupPerTask() const { return {tasks(), group_size_}; }
  // At most one group for each compute unit, and no more than keeps them even.
  // Uneven tasks get one each, so that the device shares them out.
  Grid ResidentGroups() const;

  // Later launches are given the scratch.
  void UseScratch() { uses_scratch_ = true; }
  void AllocateNotes(Index bytes);
  // A kernel may take more arguments after the usual ones.
  internal::Launch& Launch(const ProgramKey& program, const char* kernel,
                           const Grid& grid);
  // A launch that writes only scratch, and so may still be followed by a retry.
  internal::Launch& Prepare(const ProgramKey& program, const char* kernel,
                            const Grid& grid);
  // Adds up the slices, if there are several.
  void Finish();

 private:
  internal::Launch& Add(const ProgramKey& program, const char* kernel,
                        const Grid& grid, bool writes_c);

  const Planner& planner_;
  const GemmProblem& problem_;
  const Plan::ScratchScope scratch_scope_;

  Index group_size_;
  bool uses_scratch_ = false;
  GemmLayout layout_ = {};
};

// `packed` holds the values of `operand`. This also gives it the operand's
// size, and the triangle outside which kernels can skip it.
MatrixView StandInFor(const MatrixView& operand, MatrixView packed);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_LAUNCH_H_
