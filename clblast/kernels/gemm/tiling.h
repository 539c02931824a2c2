// How a variant cuts a product up, and how long that takes. A task is one tile
// of C, over all of k or with split-K over a part of it.

#ifndef CLBLAST_KERNELS_GEMM_TILING_H_
#define CLBLAST_KERNELS_GEMM_TILING_H_

#include "absl/functional/function_ref.h"
#include "clblast/kernels/gemm/variant.h"

namespace clblast::internal {

struct Tiling {
  Index tile_m, tile_n, tile_k;
  Index group_size;
  // With fewer tiles than half of these, k is split too, but no shorter.
  Index tasks_to_fill;
  Index min_split_k;
  // Scratch for each element of A and of B, padded to whole tiles.
  Index packed_bytes = 0;
  Index workspace_bytes = 0;  // Scratch for each task, at most.
  // Into chunks that fit the scratch, even if C has a narrow type.
  bool always_cuts_k = false;
};

// What a GPU's kernel spends beside its multiply-adds.
struct TileCost {
  // For a cost that was found in real numbers. A complex element has twice the
  // bytes, and four times the arithmetic.
  TileCost In(DataType type) const {
    return {rate, load / type.parts(), extra_steps, start_stalls, stalls};
  }

  Figures::Rate rate;
  // Bringing an element of A or B to a tile, in multiply-adds. This is what
  // makes small tiles slower.
  double load;
  // Starting and storing a tile, in steps of k.
  double extra_steps;
  // The loads that a task waits for, one after the other: at its start and end,
  // and for each tile_k steps.
  double start_stalls;
  double stalls;
};

// Into how many parts k is split, and how deep each is.
std::pair<Index, Index> SplitK(const Planner& planner,
                               const GemmProblem& problem,
                               const Tiling& tiling);

// The estimate for the tasks, and for adding up their splits. kNever if not
// even one tile's packed operands fit the scratch.
double TaskSeconds(const Planner& planner, const GemmProblem& problem,
                   const Tiling& tiling, const TileCost& cost);

struct TimedTiling {
  Tiling tiling;
  double seconds;
};

// The fastest of `tiling`, and the same with fewer splits of k or none.
TimedTiling SplitIfItPays(const Planner& planner, const GemmProblem& problem,
                          Tiling tiling, const TileCost& cost);

// Calls `append` on smaller products that together make `problem`, so that the
// tasks of each fit one short launch, and its packed operands the scratch.
void ForEachChunk(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling,
                  absl::FunctionRef<void(const GemmProblem&)> append);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_TILING_H_
