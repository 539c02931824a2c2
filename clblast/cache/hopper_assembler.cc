#include "clblast/cache/hopper_assembler.h"

#include <dlfcn.h>

#include <array>
#include <cstdint>

#include "absl/cleanup/cleanup.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

using Uuid = std::array<char, 16>;

// The values of CUDA's enumerators.
constexpr int kTargetOption = 9;
constexpr std::uintptr_t kTargetSm90a = 0x10000 + 90;
constexpr int kPtxInput = 1;

// The arguments' types must be exactly the function's.
template <typename... Arguments>
absl::Status Cuda(const char* name, Arguments... arguments) {
  static void* const library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  const int result =
      function == nullptr
          ? -1
          : reinterpret_cast<int (*)(Arguments...)>(function)(arguments...);
  return result == 0 ? absl::OkStatus()
                     : Error(StatusCode::kInvalidBinary,
                             "%s failed with CUDA error %d", name, result);
}

// CUDA's number for the same GPU, so that no other one is touched.
absl::StatusOr<int> FindCudaDevice(cl_device_id device) {
  Uuid wanted = {};
  CLBLAST_RETURN_IF_ERROR(
      OpenClStatus(clGetDeviceInfo(device, CL_DEVICE_UUID_KHR, wanted.size(),
                                   wanted.data(), nullptr),
                   "clGetDeviceInfo"));
  CLBLAST_RETURN_IF_ERROR(Cuda("cuInit", 0U));
  for (int ordinal = 0;; ++ordinal) {
    int candidate = 0;
    Uuid uuid = {};
    CLBLAST_RETURN_IF_ERROR(Cuda("cuDeviceGet", &candidate, ordinal));
    CLBLAST_RETURN_IF_ERROR(Cuda("cuDeviceGetUuid_v2", uuid.data(), candidate));
    if (uuid == wanted) return candidate;
  }
}

absl::StatusOr<std::string> Link(const std::string& ptx) {
  int option = kTargetOption;
  std::uintptr_t value = kTargetSm90a;
  void* linker = nullptr;
  CLBLAST_RETURN_IF_ERROR(
      Cuda("cuLinkCreate_v2", 1U, &option, &value, &linker));
  const absl::Cleanup destroy = [linker] {
    Cuda("cuLinkDestroy", linker).IgnoreError();
  };
  CLBLAST_RETURN_IF_ERROR(Cuda(
      "cuLinkAddData_v2", linker, kPtxInput, ptx.c_str(), ptx.size() + 1,
      "clblast", 0U, static_cast<int*>(nullptr), static_cast<void**>(nullptr)));
  char* code = nullptr;
  std::size_t size = 0;
  CLBLAST_RETURN_IF_ERROR(Cuda("cuLinkComplete", linker, &code, &size));
  return std::string(code, size);
}

}  // namespace

absl::StatusOr<std::string> AssembleForHopper(cl_device_id device,
                                              const std::string& ptx) {
  CLBLAST_ASSIGN_OR_RETURN(gpu, FindCudaDevice(device));
  void* context = nullptr;
  CLBLAST_RETURN_IF_ERROR(Cuda("cuDevicePrimaryCtxRetain", &context, gpu));
  const absl::Cleanup release = [gpu] {
    Cuda("cuDevicePrimaryCtxRelease_v2", gpu).IgnoreError();
  };
  CLBLAST_RETURN_IF_ERROR(Cuda("cuCtxPushCurrent_v2", context));
  const absl::Cleanup pop = [&context] {
    Cuda("cuCtxPopCurrent_v2", &context).IgnoreError();
  };
  return Link(ptx);
}

}  // namespace clblast::internal
