#include "clblast/database/shipped.h"

#include <string>

#include "clblast/database/kernel_names.h"

namespace clblast::internal {
namespace {

constexpr ShippedRow kRows[] = {
    // Measured on an H100 80GB HBM3.
    {"sm_90", "Xaxpy", "single", "WGS=128 WPT=1 VW=4"},
    {"sm_90", "XgemvFastRot", "half", "WGS3=128 WPT3=4 VW3=4"},
    // From runs of `clblast tune --kernels=Device`.
    {"NVIDIA H100 80GB HBM3", "Device", "single",
     "LAUNCH_NS=4680 LATENCY_NS=243 MEMORY_MB_PER_S=2991217 "
     "VECTOR_MFLOPS=417361 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1431283"},
    {"NVIDIA H100 80GB HBM3", "Device", "double",
     "LAUNCH_NS=5495 LATENCY_NS=236 MEMORY_MB_PER_S=2979866 "
     "VECTOR_MFLOPS=203590 MATRIX_MFLOPS=665103 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H100 80GB HBM3", "Device", "complex single",
     "LAUNCH_NS=5819 LATENCY_NS=243 MEMORY_MB_PER_S=2998681 "
     "VECTOR_MFLOPS=433398 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1535122"},
    {"NVIDIA H100 80GB HBM3", "Device", "complex double",
     "LAUNCH_NS=5663 LATENCY_NS=361 MEMORY_MB_PER_S=2959156 "
     "VECTOR_MFLOPS=206682 MATRIX_MFLOPS=681976 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H100 80GB HBM3", "Device", "half",
     "LAUNCH_NS=4771 LATENCY_NS=248 MEMORY_MB_PER_S=2991217 "
     "VECTOR_MFLOPS=321496 MATRIX_MFLOPS=6608372 ASYNC_MATRIX_MFLOPS=7816946"},
    {"NVIDIA H200", "Device", "single",
     "LAUNCH_NS=4790 LATENCY_NS=244 MEMORY_MB_PER_S=4250493 "
     "VECTOR_MFLOPS=417869 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1422390"},
    {"NVIDIA H200", "Device", "double",
     "LAUNCH_NS=5232 LATENCY_NS=241 MEMORY_MB_PER_S=4233838 "
     "VECTOR_MFLOPS=200617 MATRIX_MFLOPS=663073 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H200", "Device", "complex single",
     "LAUNCH_NS=5422 LATENCY_NS=247 MEMORY_MB_PER_S=4152774 "
     "VECTOR_MFLOPS=429703 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1510784"},
    {"NVIDIA H200", "Device", "complex double",
     "LAUNCH_NS=4966 LATENCY_NS=370 MEMORY_MB_PER_S=3822180 "
     "VECTOR_MFLOPS=206552 MATRIX_MFLOPS=677227 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H200", "Device", "half",
     "LAUNCH_NS=5131 LATENCY_NS=249 MEMORY_MB_PER_S=4243023 "
     "VECTOR_MFLOPS=316894 MATRIX_MFLOPS=7230105 ASYNC_MATRIX_MFLOPS=7973178"},
};

}  // namespace

absl::Span<const ShippedRow> ShippedRows() { return kRows; }

std::vector<Entry> ShippedEntries(const DeviceInfo& device,
                                  absl::Span<const ShippedRow> rows) {
  std::vector<Entry> entries;
  for (const std::string& name : {device.architecture, device.name}) {
    for (const ShippedRow& row : rows) {
      if (name == row.device) {
        entries.push_back({row.kernel,
                           DataType::Named(row.type).value_or(kSingle),
                           ParseParameters(row.values), "shipped for " + name});
      }
    }
  }
  return entries;
}

}  // namespace clblast::internal
