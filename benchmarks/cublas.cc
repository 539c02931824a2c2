// cuBLAS on CUDA's first device, in its default math mode, with float sums for
// half.

#include <array>
#include <stdexcept>
#include <utility>

#include "benchmarks/library.h"
#include "benchmarks/shared_object.h"

namespace clblast::benchmarks {
namespace {

// The values of CUDA's enumerators.
constexpr int kHostToDevice = 1;
constexpr int kDeviceToHost = 2;
constexpr int kRealHalf = 2;
constexpr int kComputeInFloat = 68;
constexpr int kDefaultAlgorithm = -1;

void Check(int status) {
  if (status != 0) {
    throw std::runtime_error("CUDA error " + std::to_string(status));
  }
}

class Cublas : public Library {
 public:
  Cublas(SharedObject cuda, SharedObject cublas, void* handle)
      : cuda_(std::move(cuda)), cublas_(std::move(cublas)), handle_(handle) {}

 private:
  std::string name() const override { return "cuBLAS"; }

  void Load(const Bytes& a, const Bytes& b, const Bytes& c) override {
    for (auto [memory, bytes] :
         {std::pair(&a_, &a), std::pair(&b_, &b), std::pair(&c_, &c)}) {
      Check(cuda_.Call("cudaFree", *memory));
      Check(cuda_.Call("cudaMalloc", memory, bytes->size()));
      Check(cuda_.Call("cudaMemcpy", *memory, bytes->data(), bytes->size(),
                       kHostToDevice));
    }
    c_bytes_ = c.size();
  }

  bool Gemm(const GemmShape& shape) override {
    const int m = shape.m, n = shape.n, k = shape.k, a_ld = shape.a_ld(),
              b_ld = shape.b_ld();
    const int a_op = shape.a_transposed ? 1 : 0;
    const int b_op = shape.b_transposed ? 1 : 0;
    if (shape.precision == Precision::kHalf) {
      const float one = 1, zero = 0;
      return cublas_.Call("cublasGemmEx", handle_, a_op, b_op, m, n, k, &one,
                          a_, kRealHalf, a_ld, b_, kRealHalf, b_ld, &zero, c_,
                          kRealHalf, m, kComputeInFloat,
                          kDefaultAlgorithm) == 0;
    }
    return testing::WithType(shape.precision, [&](auto zero) {
      const auto one = testing::Convert<decltype(zero)>(1);
      return cublas_.Call(std::string("cublas") +
                              testing::LetterOf(shape.precision) + "gemm_v2",
                          handle_, a_op, b_op, m, n, k, &one, a_, a_ld, b_,
                          b_ld, &zero, c_, m) == 0;
    });
  }

  void Wait() override { Check(cuda_.Call("cudaDeviceSynchronize")); }

  Bytes ReadC() override {
    Bytes c(c_bytes_);
    Check(cuda_.Call("cudaMemcpy", c.data(), c_, c.size(), kDeviceToHost));
    return c;
  }

  SharedObject cuda_;
  SharedObject cublas_;
  void* handle_;
  void* a_ = nullptr;
  void* b_ = nullptr;
  void* c_ = nullptr;
  size_t c_bytes_ = 0;
};

}  // namespace

std::unique_ptr<Library> LoadCublas() {
  SharedObject cuda = {"libcudart.so.13", "libcudart.so.12", "libcudart.so"};
  SharedObject cublas = {"libcublas.so.13", "libcublas.so.12", "libcublas.so"};
  void* handle = nullptr;
  if (!cuda.is_loaded() || !cublas.is_loaded() ||
      cublas.Call("cublasCreate_v2", &handle) != 0) {
    return nullptr;
  }
  return std::make_unique<Cublas>(std::move(cuda), std::move(cublas), handle);
}

}  // namespace clblast::benchmarks
