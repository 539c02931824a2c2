// cuBLASLt, with the first algorithm that its heuristic gives, and its accurate
// sums of FP8.

#ifndef CLBLAST_BENCHMARKS_LIBRARIES_CUBLAS_LT_H_
#define CLBLAST_BENCHMARKS_LIBRARIES_CUBLAS_LT_H_

#include <array>
#include <cstddef>

#include "benchmarks/libraries/library.h"

namespace clblast::benchmarks {

inline constexpr size_t kCublasLtWorkspaceBytes = 32 << 20;

// In bfloat16, if the factors differ in type.
Problem NearestInCublasLt(Problem matmul);

// `buffers` and `workspace` are in the device's memory.
Call PrepareCublasLt(const Problem& matmul, const std::array<void*, 3>& buffers,
                     void* workspace);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_LIBRARIES_CUBLAS_LT_H_
