// Swap, Scal, Copy and Axpy of map.cl as native kernels.

#ifndef CLBLAST_KERNELS_MAP_MAP_NATIVE_H_
#define CLBLAST_KERNELS_MAP_MAP_NATIVE_H_

#include "clblast/kernels/map/map.h"

namespace clblast::internal {

// Null if there is none, or if the kernel would finish sooner.
NativeKernel NativeMap(const Planner& planner, const MapProblem& problem);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MAP_MAP_NATIVE_H_
