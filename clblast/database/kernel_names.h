// The public kernel names ("Xgemm"), and the set of parameters behind each.

#ifndef CLBLAST_DATABASE_KERNEL_NAMES_H_
#define CLBLAST_DATABASE_KERNEL_NAMES_H_

#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "clblast/kernels/parameters.h"

namespace clblast::internal {

struct KernelName {
  const char* name;
  std::vector<Field> (*fields)(Parameters& parameters);
  absl::Status (*check)(const Parameters& parameters, const DeviceInfo& device,
                        Precision precision);
};

absl::Span<const KernelName> KernelNames();

// Null if there is no such kernel.
const KernelName* FindKernelName(absl::string_view name);

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_KERNEL_NAMES_H_
