// Chooses the tile and the slices for the kernels that read their operands in
// place: mma and hopper_half.

#ifndef CLBLAST_KERNELS_GEMM_TILE_CHOICE_H_
#define CLBLAST_KERNELS_GEMM_TILE_CHOICE_H_

#include "clblast/kernels/gemm/parameters.h"
#include "clblast/kernels/gemm/problem.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

struct TileChoice {
  GemmParameters tile;
  // As in Tiling.
  Index tasks_to_fill;
  Index min_slice_depth;
};

// Xgemm's own tile, or on Hopper a smaller one for mma.sync if that is expected
// to finish sooner.
TileChoice ChooseTile(const Planner& planner, const GemmProblem& problem);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_TILE_CHOICE_H_
