#include "clblast/database/shipped.h"

#include <string>

#include "clblast/database/kernel_names.h"

namespace clblast::internal {
namespace {

constexpr ShippedRow kRows[] = {
    // Measured on an H100 80GB HBM3.
    {"sm_90", "Xaxpy", "single", "WGS=128 WPT=1 VW=4"},
    // What `clblast tune --kernels=Device` printed.
    {"NVIDIA H200", "Device", "single",
     "LAUNCH_NS=4725 LATENCY_NS=244 MEMORY_MB_PER_S=4251486 "
     "VECTOR_MFLOPS=373611 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1374799"},
    {"NVIDIA H200", "Device", "double",
     "LAUNCH_NS=5120 LATENCY_NS=241 MEMORY_MB_PER_S=4230727 "
     "VECTOR_MFLOPS=191183 MATRIX_MFLOPS=597902 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H200", "Device", "complex single",
     "LAUNCH_NS=5124 LATENCY_NS=246 MEMORY_MB_PER_S=4160694 "
     "VECTOR_MFLOPS=321385 MATRIX_MFLOPS=1267200 ASYNC_MATRIX_MFLOPS=1484314"},
    {"NVIDIA H200", "Device", "complex double",
     "LAUNCH_NS=4846 LATENCY_NS=368 MEMORY_MB_PER_S=3836384 "
     "VECTOR_MFLOPS=171673 MATRIX_MFLOPS=670615 ASYNC_MATRIX_MFLOPS=506880"},
    {"NVIDIA H200", "Device", "half",
     "LAUNCH_NS=5744 LATENCY_NS=249 MEMORY_MB_PER_S=2556709 "
     "VECTOR_MFLOPS=300320 MATRIX_MFLOPS=6898517 ASYNC_MATRIX_MFLOPS=7262724"},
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
