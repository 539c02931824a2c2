// Parameters that beat the rules on devices that we have measured. A row can
// also hold a device's figures.

#ifndef CLBLAST_DATABASE_SHIPPED_H_
#define CLBLAST_DATABASE_SHIPPED_H_

#include <vector>

#include "absl/types/span.h"
#include "clblast/core/device_info.h"
#include "clblast/database/entry.h"

namespace clblast::internal {

struct ShippedRow {
  const char* device;  // A device's name, or its architecture.
  const char* kernel;
  const char* type;
  const char* values;  // "WGS=64 WPT=1 ..."
};

absl::Span<const ShippedRow> ShippedRows();

// Those for the device's architecture, and then those for the device, which
// win.
std::vector<Entry> ShippedEntries(
    const DeviceInfo& device,
    absl::Span<const ShippedRow> rows = ShippedRows());

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_SHIPPED_H_
