// The parameters of every kernel family, for one device and precision.

#ifndef CLBLAST_KERNELS_PARAMETERS_H_
#define CLBLAST_KERNELS_PARAMETERS_H_

#include "clblast/kernels/gemm/parameters.h"
#include "clblast/kernels/pack/parameters.h"

namespace clblast::internal {

struct Parameters {
  GemmParameters gemm;
  // For the problems that a tensor-core variant in `gemm` does not take.
  GemmParameters gemm_without_tensor_cores;
  DirectParameters gemm_direct;
  GemmRoutineParameters gemm_routine;
  bool allows_split = false;  // SGEMM by bfloat16 pieces.

  CopyParameters copy;
  PadParameters pad;
  TransposeParameters transpose;
  PadTransposeParameters pad_transpose;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PARAMETERS_H_
