#include "benchmarks/libraries/cublas_lt.h"

#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>

#include "benchmarks/libraries/shared_object.h"

namespace clblast::benchmarks {
namespace {

// The values of CUDA's enumerators.
constexpr int kComputeInFloat = 68, kComputeInInt32 = 72;
constexpr int kTransposeA = 3, kEpilogue = 7, kBiasPointer = 8;
constexpr int kTransposed = 1, kGeluAfterBias = 36;
constexpr int kMaxWorkspace = 1;

int CudaType(Type type) {
  const std::map<Type, int> numbers = {
      {Type::kFloat, 0},  {Type::kHalf, 2},      {Type::kInt8, 3},
      {Type::kInt32, 10}, {Type::kBfloat16, 14}, {Type::kE4M3, 28},
      {Type::kE5M2, 29}};
  if (numbers.count(type) == 0) {
    throw std::runtime_error("is not run in that type");
  }
  return numbers.at(type);
}

// With room for the rest of cublasLtMatmulHeuristicResult_t.
using Algorithm = std::array<std::uint64_t, 16>;

// What cublasLtNAMECreate() makes, for as long as a call needs it.
template <typename... Arguments>
std::shared_ptr<void> Create(const SharedObject& lt, const std::string& name,
                             Arguments... arguments) {
  void* object = nullptr;
  lt.Require("cublasLt" + name + "Create", &object, arguments...);
  return {object,
          [=](void* own) { lt.Bind("cublasLt" + name + "Destroy", own)(); }};
}

}  // namespace

Problem NearestInCublasLt(Problem matmul) {
  if (matmul.types[kA] != matmul.types[kB]) matmul.types.fill(Type::kBfloat16);
  return matmul;
}

Call PrepareCublasLt(const Problem& matmul, const std::array<void*, 3>& buffers,
                     void* workspace) {
  const SharedObject lt = {"libcublasLt.so.13", "libcublasLt.so.12",
                           "libcublasLt.so",
                           "/usr/local/cuda/lib64/libcublasLt.so"};
  if (!lt.is_loaded()) throw std::runtime_error("cuBLASLt is not installed");
  const bool is_exact = matmul.types[kOut] == Type::kInt32;
  const auto handle = Create(lt, "");
  const auto product =
      Create(lt, "MatmulDesc", is_exact ? kComputeInInt32 : kComputeInFloat,
             CudaType(is_exact ? Type::kInt32 : Type::kFloat));
  const auto set = [&](const std::string& kind, void* object, int attribute,
                       const auto& value) {
    lt.Require("cublasLt" + kind + "SetAttribute", object, attribute,
               static_cast<const void*>(&value), sizeof value);
  };
  set("MatmulDesc", product.get(), kTransposeA, kTransposed);
  if (matmul.has_epilogue) {
    set("MatmulDesc", product.get(), kEpilogue, kGeluAfterBias);
    set("MatmulDesc", product.get(), kBiasPointer, buffers[kB]);
  }
  const auto layout = [&](Slot slot, size_t rows, size_t columns) {
    return Create(lt, "MatrixLayout", CudaType(matmul.types[slot]), rows,
                  columns, rows);
  };
  const auto a = layout(kA, matmul.k, matmul.m),
             b = layout(kB, matmul.k, matmul.n),
             d = layout(kOut, matmul.m, matmul.n);
  const auto preference = Create(lt, "MatmulPreference");
  set("MatmulPreference", preference.get(), kMaxWorkspace,
      kCublasLtWorkspaceBytes);
  const auto algorithm = std::make_shared<Algorithm>();
  int found = 0;
  lt.Require("cublasLtMatmulAlgoGetHeuristic", handle.get(), product.get(),
             a.get(), b.get(), d.get(), d.get(), preference.get(), 1,
             algorithm.get(), &found);
  if (found == 0) throw std::runtime_error("has no algorithm");

  static constexpr float kOne = 1;
  static constexpr std::int32_t kIntegerOne = 1, kZero = 0;
  const void* alpha = is_exact ? static_cast<const void*>(&kIntegerOne) : &kOne;
  return [call = lt.Bind("cublasLtMatmul", handle.get(), product.get(), alpha,
                         buffers[kA], a.get(), buffers[kB], b.get(), &kZero,
                         buffers[kOut], d.get(), buffers[kOut], d.get(),
                         algorithm.get(), workspace, kCublasLtWorkspaceBytes,
                         /*stream=*/static_cast<void*>(nullptr)),
          objects = std::array<std::shared_ptr<void>, 6>{
              handle, product, a, b, d, algorithm}] { return call(); };
}

}  // namespace clblast::benchmarks
