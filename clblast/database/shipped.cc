#include "clblast/database/shipped.h"

#include <string>

#include "clblast/database/kernel_names.h"

namespace clblast::internal {
namespace {

// Measured on an H100 80GB HBM3.
constexpr ShippedRow kRows[] = {
    {"sm_90", "Xaxpy", "single", "WGS=128 WPT=1 VW=4"},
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
