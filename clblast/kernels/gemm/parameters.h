// The kernels among which a GEMM chooses.

#ifndef CLBLAST_KERNELS_GEMM_PARAMETERS_H_
#define CLBLAST_KERNELS_GEMM_PARAMETERS_H_

#include <memory>
#include <optional>
#include <vector>

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

class GemmKernel;
using GemmKernelPtr = std::shared_ptr<const GemmKernel>;

struct GemmParameters {
  // The first is the main kernel for large products.
  std::vector<GemmKernelPtr> kernels;
  // One more for small products, and the one that convolutions have instead.
  GemmKernelPtr direct;
  GemmKernelPtr convolution_direct;
  // For what no other takes.
  GemmKernelPtr last_resort;
  // A threshold overrules the estimates: see GemmVariant::Role.
  std::optional<Index> min_indirect_size;
  // What users are told it is. It applies once they have set a kernel.
  Index usual_min_indirect_size = 0;
  bool strict_math = false;
};

// From the fastest kernels to those that ask the least of a driver.
enum class FallbackLevel {
  kFastest,
  kSecondBest,  // Only the matrix instructions that the driver documents.
  kPortable,    // Plain OpenCL C 1.2, within the device's stated limits.
  kMinimal,     // Also small work-groups, little local memory, and no packing.
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_GEMM_PARAMETERS_H_
