#include "clblast/database/shipped.h"

#include <string>

#include "clblast/database/kernel_names.h"

namespace clblast::internal {
namespace {

constexpr ShippedRow kRows[] = {
    // Measured on an H100 80GB HBM3.
    {"sm_90", "Xaxpy", "single", "WGS=128 WPT=1 VW=4"},
    {"sm_90", "XgemvFastRot", "half", "WGS3=128 WPT3=4 VW3=4"},
    // What `clblast tune --kernels=Device` printed.
    {"NVIDIA H100 80GB HBM3", "Device", "single",
     "LAUNCH_NS=4633 LATENCY_NS=238 MEMORY_MB_PER_S=3015871 "
     "VECTOR_MFLOPS=419858 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1383013"},
    {"NVIDIA H100 80GB HBM3", "Device", "double",
     "LAUNCH_NS=5474 LATENCY_NS=233 MEMORY_MB_PER_S=3012782 "
     "VECTOR_MFLOPS=192886 MATRIX_MFLOPS=562810 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H100 80GB HBM3", "Device", "complex single",
     "LAUNCH_NS=5320 LATENCY_NS=239 MEMORY_MB_PER_S=3017736 "
     "VECTOR_MFLOPS=440169 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1493954"},
    {"NVIDIA H100 80GB HBM3", "Device", "complex double",
     "LAUNCH_NS=5174 LATENCY_NS=355 MEMORY_MB_PER_S=2975757 "
     "VECTOR_MFLOPS=215110 MATRIX_MFLOPS=674458 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H100 80GB HBM3", "Device", "half",
     "LAUNCH_NS=4658 LATENCY_NS=244 MEMORY_MB_PER_S=2348200 "
     "VECTOR_MFLOPS=320824 MATRIX_MFLOPS=6608372 ASYNC_MATRIX_MFLOPS=7100097"},
    {"NVIDIA H200", "Device", "single",
     "LAUNCH_NS=4790 LATENCY_NS=237 MEMORY_MB_PER_S=4247433 "
     "VECTOR_MFLOPS=416969 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1374615"},
    {"NVIDIA H200", "Device", "double",
     "LAUNCH_NS=5120 LATENCY_NS=241 MEMORY_MB_PER_S=4230727 "
     "VECTOR_MFLOPS=191183 MATRIX_MFLOPS=597902 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H200", "Device", "complex single",
     "LAUNCH_NS=5422 LATENCY_NS=240 MEMORY_MB_PER_S=4143608 "
     "VECTOR_MFLOPS=436414 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1486461"},
    {"NVIDIA H200", "Device", "complex double",
     "LAUNCH_NS=4966 LATENCY_NS=359 MEMORY_MB_PER_S=3837706 "
     "VECTOR_MFLOPS=212599 MATRIX_MFLOPS=669084 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H200", "Device", "half",
     "LAUNCH_NS=4630 LATENCY_NS=243 MEMORY_MB_PER_S=2554401 "
     "VECTOR_MFLOPS=318855 MATRIX_MFLOPS=6791198 ASYNC_MATRIX_MFLOPS=7199859"},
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
