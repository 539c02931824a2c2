#include "benchmarks/libraries/cusolver.h"

#include <stdexcept>
#include <string>
#include <vector>

namespace clblast::benchmarks {
namespace {

// The values of CUDA's enumerators.
constexpr int kHostToDevice = 1;
constexpr int kLower = 0;

}  // namespace

Cusolver::Cusolver(SharedObject cuda, SharedObject cublas, void* cublas_handle)
    : cuda_(cuda),
      cublas_(cublas),
      cusolver_({"libcusolver.so.12", "libcusolver.so.11", "libcusolver.so",
                 "/usr/local/cuda/lib64/libcusolver.so"}),
      cublas_handle_(cublas_handle) {
  if (!cusolver_.is_loaded()) throw std::runtime_error("cannot find cuSOLVER");
  cusolver_.Require("cusolverDnCreate", &handle_);
}

Call Cusolver::Prepare(const Problem& problem,
                       const std::array<void*, 3>& buffers) {
  const char letter = testing::LetterOf(problem.precision);
  const std::string prefix = std::string("cusolverDn") + letter;
  const int m = problem.equation().out.rows, n = problem.n,
            count = problem.batch;
  void *a = buffers[kOut], *scalars = buffers[kB],
       *info = static_cast<char*>(scalars) + problem.InfoByte();
  const Kind kind = problem.routine->kind;
  if (kind == Kind::kPotrfBatched) {
    return cusolver_.Bind(prefix + "potrfBatched", handle_, kLower, n,
                          MatrixPointers(problem, a), n, info, count);
  }
  if (kind == Kind::kGetrfBatched) {
    return cublas_.Bind(std::string("cublas") + letter + "getrfBatched",
                        cublas_handle_, n, MatrixPointers(problem, a), n,
                        scalars, info, count);
  }
  const std::string name = prefix + problem.routine->function;
  int size = 0;
  cusolver_.Require(name + "_bufferSize", handle_,
                    kind == Kind::kPotrf ? kLower : m, n, a, m, &size);
  void* work = Workspace(size * testing::ElementBytes(problem.precision));
  if (kind == Kind::kPotrf) {
    return cusolver_.Bind(name, handle_, kLower, n, a, n, work, size, info);
  }
  if (kind == Kind::kGetrf) {
    return cusolver_.Bind(name, handle_, m, n, a, m, work, scalars, info);
  }
  return cusolver_.Bind(name, handle_, m, n, a, m, scalars, work, size, info);
}

void* Cusolver::Workspace(size_t bytes) {
  cuda_.Require("cudaFree", workspace_);
  workspace_ = nullptr;
  cuda_.Require("cudaMalloc", &workspace_, bytes);
  return workspace_;
}

void* Cusolver::MatrixPointers(const Problem& problem, void* first) {
  std::vector<char*> pointers(problem.batch);
  for (size_t item = 0; item < problem.batch; ++item) {
    pointers[item] = static_cast<char*>(first) +
                     item * (problem.BufferBytes(kOut) / problem.batch);
  }
  const size_t bytes = pointers.size() * sizeof(char*);
  cuda_.Require("cudaMemcpy", Workspace(bytes), pointers.data(), bytes,
                kHostToDevice);
  return workspace_;
}

}  // namespace clblast::benchmarks
