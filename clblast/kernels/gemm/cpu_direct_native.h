// cpu_direct.cl as a native kernel.

#ifndef CLBLAST_KERNELS_GEMM_CPU_DIRECT_NATIVE_H_
#define CLBLAST_KERNELS_GEMM_CPU_DIRECT_NATIVE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// `is_along_k` is the OpenCL kernel's ALONG_K. Null if the product takes too
// many `cycles`.
NativeKernel NativeDirectGemm(const Planner& planner, bool is_along_k,
                              double cycles);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_CPU_DIRECT_NATIVE_H_
