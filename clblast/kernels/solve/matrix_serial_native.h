// matrix_serial.cl as a native kernel.

#ifndef CLBLAST_KERNELS_SOLVE_MATRIX_SERIAL_NATIVE_H_
#define CLBLAST_KERNELS_SOLVE_MATRIX_SERIAL_NATIVE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

// Null if the kernel would finish these right-hand sides sooner.
NativeKernel NativeSerialSolve(const Planner& planner, const MatrixView& b);

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_SOLVE_MATRIX_SERIAL_NATIVE_H_
