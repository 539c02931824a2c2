
#ifndef CLBLAST_KERNELS_REDUCE_PARAMETERS_H_
#define CLBLAST_KERNELS_REDUCE_PARAMETERS_H_
#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// "Xdot": the group sizes of a reduction's two stages.
struct ReduceParameters {
  Index wgs1 = 1;
  Index wgs2 = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<ReduceParameters>> Spaces(const DeviceInfo& device,
                                                     Precision precision);
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_REDUCE_PARAMETERS_H_
