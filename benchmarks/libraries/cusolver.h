// The factorisations of cuSOLVER, and cuBLAS's batched LU.

#ifndef BENCHMARKS_LIBRARIES_CUSOLVER_H_
#define BENCHMARKS_LIBRARIES_CUSOLVER_H_

#include <array>

#include "benchmarks/libraries/library.h"
#include "benchmarks/libraries/shared_object.h"

namespace clblast::benchmarks {

class Cusolver {
 public:
  Cusolver(SharedObject cuda, SharedObject cublas, void* cublas_handle);

  // `buffers` are in the device's memory.
  Call Prepare(const Problem& problem, const std::array<void*, 3>& buffers);

 private:
  void* Workspace(size_t bytes);
  void* MatrixPointers(const Problem& problem, void* first);

  SharedObject cuda_;
  SharedObject cublas_;
  SharedObject cusolver_;
  void* cublas_handle_;
  void* handle_ = nullptr;
  void* workspace_ = nullptr;
};

}  // namespace clblast::benchmarks

#endif  // BENCHMARKS_LIBRARIES_CUSOLVER_H_
