// Cuts a product into smaller ones whose packed operands fit the scratch, and
// whose tasks fit one launch.

#ifndef CLBLAST_KERNELS_GEMM_CHUNKS_H_
#define CLBLAST_KERNELS_GEMM_CHUNKS_H_

#include "absl/functional/function_ref.h"
#include "clblast/kernels/gemm/launch.h"

namespace clblast::internal {

// False if not even one tile fits. Half is never cut along k, because its sums
// would pass through C.
bool FitsInChunks(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling);

// Calls `append` on products that together make `problem`, which must fit. Each
// has the scratch to itself.
void ForEachChunk(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling,
                  absl::FunctionRef<void(const GemmProblem&)> append);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_CHUNKS_H_
