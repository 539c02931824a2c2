
#ifndef CLBLAST_KERNELS_RANK_UPDATE_PARAMETERS_H_
#define CLBLAST_KERNELS_RANK_UPDATE_PARAMETERS_H_
#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// "Xger": a group of `wgs1` by `wgs2` items, each with `wpt` rows and as many
// columns, up to 8.
struct RankUpdateParameters {
  Index wgs1 = 1;
  Index wgs2 = 1;
  Index wpt = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<RankUpdateParameters>> Spaces(
      const DeviceInfo& device, Precision precision);
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_RANK_UPDATE_PARAMETERS_H_
