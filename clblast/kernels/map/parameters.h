
#ifndef CLBLAST_KERNELS_MAP_PARAMETERS_H_
#define CLBLAST_KERNELS_MAP_PARAMETERS_H_
#include <vector>

#include "clblast/kernels/common/field.h"
#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// "Xaxpy": each of `wgs` items takes `wpt` vectors of `vw` elements.
struct MapParameters {
  Index wgs = 1;
  Index wpt = 1;
  Index vw = 1;

  std::vector<Field> Fields();
  absl::Status Check(const DeviceInfo& device, Precision precision) const;
  static std::vector<Space<MapParameters>> Spaces(const DeviceInfo& device,
                                                  Precision precision);
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MAP_PARAMETERS_H_
