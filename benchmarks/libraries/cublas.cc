// cuBLAS on CUDA's first device, in its default math mode, with float sums for
// half.

#include <array>
#include <complex>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <tuple>

#include "benchmarks/libraries/cublas_lt.h"
#include "benchmarks/libraries/cusolver.h"
#include "benchmarks/libraries/library.h"
#include "benchmarks/libraries/shared_object.h"
#include "benchmarks/libraries/signatures.h"

namespace clblast::benchmarks {
namespace {

using std::tuple;

// The values of CUDA's enumerators.
constexpr int kHostToDevice = 1;
constexpr int kDeviceToHost = 2;
constexpr int kDeviceToDevice = 3;
constexpr int kScalarsOnHost = 0;
constexpr int kScalarsOnDevice = 1;
constexpr int kRealHalf = 2;
constexpr int kComputeInFloat = 68;
constexpr int kDefaultAlgorithm = -1;
constexpr int kNoReducedPrecisionReduction = 16;

// Zero and one. A real number is the first half of a complex one.
template <typename Real>
alignas(16) constexpr std::complex<Real> kFactors[] = {0, 1};

// With kIsHalf, that of the functions that take each matrix's type.
template <bool kIsHalf>
struct Dialect {
  const SharedObject& cublas;
  void* handle;
  const std::array<void*, 3>& buffers;
  const Problem& problem;

  tuple<> Spell(Layout) const { return {}; }
  tuple<int> Spell(Transpose op) const { return op == Transpose::kNo ? 0 : 1; }
  tuple<int> Spell(Side side) const { return side == Side::kLeft ? 0 : 1; }
  tuple<int> Spell(Triangle t) const { return t == Triangle::kLower ? 0 : 1; }
  tuple<int> Spell(Diagonal d) const { return d == Diagonal::kUnit ? 1 : 0; }
  tuple<int> Spell(size_t size) const { return static_cast<int>(size); }
  tuple<int> Spell(BatchCount batch) const { return Spell(batch.count); }
  tuple<const void*> Spell(Factor factor) const {
    if (testing::IsDouble(problem.precision)) {
      return &kFactors<double>[factor.is_one];
    }
    return &kFactors<float>[factor.is_one];
  }
  tuple<void*, int> Spell(Vector x) const { return {buffers[x.slot], 1}; }
  auto Spell(Matrix a) const {
    if constexpr (kIsHalf) {
      return tuple<void*, int, int>(buffers[a.slot], kRealHalf, a.ld);
    } else {
      return tuple<void*, int>(buffers[a.slot], a.ld);
    }
  }
  auto Spell(Batch a) const {
    return std::tuple_cat(Spell(a.first), tuple<std::int64_t>(a.stride));
  }
  auto Spell(Destination c) const { return Spell(c.matrix); }
  tuple<> Spell(ResultFirst) const { return {}; }
  tuple<void*> Spell(ResultLast) const { return buffers[kOut]; }

  template <typename... Arguments>
  Call operator()(Arguments... arguments) const {
    const bool is_batched = problem.routine->kind == Kind::kGemmBatched;
    if constexpr (kIsHalf) {
      return cublas.BindAll(
          is_batched ? "cublasGemmStridedBatchedEx" : "cublasGemmEx",
          tuple(handle), Spell(arguments)...,
          tuple(kComputeInFloat, kDefaultAlgorithm));
    } else {
      return cublas.BindAll(
          std::string("cublas") + testing::LetterOf(problem.precision) +
              problem.routine->function + (is_batched ? "" : "_v2"),
          tuple(handle), Spell(arguments)...);
    }
  }
};

class Cublas : public Library {
 public:
  Cublas(SharedObject cuda, SharedObject cublas, void* handle)
      : cuda_(cuda), cublas_(cublas), handle_(handle) {}

 private:
  std::string name() const override { return "cuBLAS"; }

  void Allocate(Slot slot, size_t bytes) override {
    cuda_.Require("cudaFree", buffers_[slot]);
    buffers_[slot] = nullptr;
    cuda_.Require("cudaMalloc", &buffers_[slot], bytes);
  }
  void Write(Slot slot, const void* source, size_t bytes) override {
    Copy(At(slot, 0), source, bytes, kHostToDevice);
  }
  void Repeat(Slot slot, size_t offset, size_t bytes) override {
    Copy(At(slot, offset), At(slot, 0), bytes, kDeviceToDevice);
  }
  void CopyToOut(size_t bytes) override {
    Copy(At(kOut, 0), At(kA, 0), bytes, kDeviceToDevice);
  }

  Bytes ReadOut(size_t offset, size_t bytes) override {
    Bytes out(bytes);
    Copy(out.data(), At(kOut, offset), bytes, kDeviceToHost);
    return out;
  }

  Problem Nearest(const Problem& matmul) const override {
    return NearestInCublasLt(matmul);
  }

  Call Prepare(const Problem& problem) override {
    if (problem.IsMatmul()) {
      if (workspace_ == nullptr) {
        cuda_.Require("cudaMalloc", &workspace_, kCublasLtWorkspaceBytes);
      }
      return PrepareCublasLt(problem, buffers_, workspace_);
    }
    if (problem.IsFactorisation()) {
      if (!cusolver_) cusolver_.emplace(cuda_, cublas_, handle_);
      return cusolver_->Prepare(problem, buffers_);
    }
    // A result on the host would make each call wait.
    cublas_.Require("cublasSetPointerMode_v2", handle_,
                    IsReduction(problem) ? kScalarsOnDevice : kScalarsOnHost);
    if (problem.precision == Precision::kHalf) {
      return Bind(problem, Dialect<true>{cublas_, handle_, buffers_, problem});
    }
    return Bind(problem, Dialect<false>{cublas_, handle_, buffers_, problem});
  }

  void Wait() override { cuda_.Require("cudaDeviceSynchronize"); }

  void* At(Slot slot, size_t offset) const {
    return static_cast<char*>(buffers_[slot]) + offset;
  }
  void Copy(void* to, const void* from, size_t bytes, int direction) const {
    cuda_.Require("cudaMemcpy", to, from, bytes, direction);
  }

  SharedObject cuda_;
  SharedObject cublas_;
  void* handle_;
  std::array<void*, 3> buffers_ = {};
  void* workspace_ = nullptr;
  std::optional<Cusolver> cusolver_;
};

}  // namespace

std::unique_ptr<Library> LoadCublas() {
  const SharedObject cuda = {"libcudart.so.13", "libcudart.so.12",
                             "libcudart.so",
                             "/usr/local/cuda/lib64/libcudart.so"};
  const SharedObject cublas = {"libcublas.so.13", "libcublas.so.12",
                               "libcublas.so",
                               "/usr/local/cuda/lib64/libcublas.so"};
  void* handle = nullptr;
  if (!cuda.is_loaded() || !cublas.is_loaded() ||
      cublas.Bind("cublasCreate_v2", &handle)() != 0) {
    return nullptr;
  }
  // Otherwise it may add up the slices of a deep half product in half.
  cublas.Bind("cublasSetMathMode", handle, kNoReducedPrecisionReduction)();
  return std::make_unique<Cublas>(cuda, cublas, handle);
}

}  // namespace clblast::benchmarks
