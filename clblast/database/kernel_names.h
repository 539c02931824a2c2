// The public kernel names ("Xgemm"), and the set of parameters behind each.

#ifndef CLBLAST_DATABASE_KERNEL_NAMES_H_
#define CLBLAST_DATABASE_KERNEL_NAMES_H_

#include <string>
#include <utility>
#include <vector>

#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "clblast/kernels/parameters.h"

namespace clblast::internal {

// A kernel's parameters, in the order of its fields.
using Setting = std::vector<std::pair<std::string, Index>>;

// "MWG=64 NWG=32 ..."
std::string ToString(const Setting& setting);

// A point of a search space, and what it stands for.
struct Candidate {
  Point point;
  Setting setting;
};

struct KernelName {
  Setting Get(Parameters parameters) const;
  void Set(const Setting& setting, Parameters& parameters) const;

  const char* name;
  std::vector<Field> (*fields)(Parameters& parameters);
  absl::Status (*check)(const Parameters& parameters, const DeviceInfo& device,
                        Precision precision);
  // For each of the kernel's search spaces, the members that fit the device.
  std::vector<std::vector<Candidate>> (*spaces)(const DeviceInfo& device,
                                                Precision precision);
};

absl::Span<const KernelName> KernelNames();

// Null if there is no such kernel.
const KernelName* FindKernelName(absl::string_view name);

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_KERNEL_NAMES_H_
