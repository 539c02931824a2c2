#ifndef CLBLAST_KERNELS_MAP_PARAMETERS_H_
#define CLBLAST_KERNELS_MAP_PARAMETERS_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

struct MapParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({group_size, vectors});
    rules.GroupFits(group_size);
    rules.VectorWidth(lanes);
  }

  static Space<MapParameters> SearchSpace(const DeviceInfo& device,
                                          DataType type) {
    const Axes for_cpu = {
        {1}, {256, 1024, 4096, 16384}, {NativeLanes(device, type)}};
    const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4}, {1, 2, 4, 8}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return MapParameters{v[0], v[1], v[2]};
            }};
  }

  Index group_size = 1;
  Index vectors = 1;  // For each work-item.
  Index lanes = 1;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MAP_PARAMETERS_H_
