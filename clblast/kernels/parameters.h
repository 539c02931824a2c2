// The parameters of every kernel family, for one device and precision.

#ifndef CLBLAST_KERNELS_PARAMETERS_H_
#define CLBLAST_KERNELS_PARAMETERS_H_

#include "clblast/kernels/gemm/parameters.h"
#include "clblast/kernels/map/parameters.h"
#include "clblast/kernels/matvec/parameters.h"
#include "clblast/kernels/pack/parameters.h"
#include "clblast/kernels/rank_update/parameters.h"
#include "clblast/kernels/reduce/parameters.h"
#include "clblast/kernels/solve/parameters.h"

namespace clblast::internal {

struct Parameters {
  MapParameters map;
  ReduceParameters reduce;
  MatvecParameters matvec;
  MatvecDownParameters matvec_down;
  MatvecAcrossParameters matvec_across;
  RankUpdateParameters rank_update;
  VectorSolveParameters vector_solve;
  MatrixSolveParameters matrix_solve;

  GemmParameters gemm;
  // For the problems that a tensor-core variant in `gemm` does not take.
  GemmParameters gemm_without_tensor_cores;
  DirectParameters gemm_direct;
  DirectParameters convolution_direct;
  GemmRoutineParameters gemm_routine;
  bool allows_split = false;  // SGEMM by bfloat16 pieces.

  CopyParameters copy;
  PadParameters pad;
  TransposeParameters transpose;
  PadTransposeParameters pad_transpose;

  // What Convgemm plans its GEMM with.
  Parameters ForConvolution() const {
    Parameters parameters = *this;
    parameters.gemm_direct = convolution_direct;
    return parameters;
  }
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PARAMETERS_H_
