// A tuning parameter by its public name. Each set of parameters has
//
//   std::vector<Field> Fields();
//   absl::Status Check(const DeviceInfo&, Precision) const;

#ifndef CLBLAST_KERNELS_COMMON_FIELD_H_
#define CLBLAST_KERNELS_COMMON_FIELD_H_

#include "clblast/core/integers.h"

namespace clblast::internal {

struct Field {
  const char* name;
  Index* value;
};

// The one name that callers may leave out. Zero is the portable variant.
inline constexpr const char* kVariantField = "VARIANT";

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_COMMON_FIELD_H_
