#ifndef CLBLAST_KERNELS_RANK_UPDATE_PARAMETERS_H_
#define CLBLAST_KERNELS_RANK_UPDATE_PARAMETERS_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

struct RankUpdateParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({group_m, group_n, rows});
    rules.GroupFits({group_m, group_n});
  }

  static Space<RankUpdateParameters> SearchSpace(const DeviceInfo& device,
                                                 DataType) {
    const Axes for_cpu = {{1}, {1}, {512, 1024, 2048, 4096, 8192}};
    const Axes for_gpu = {{16, 32, 64, 128, 256}, {1, 2, 4, 8}, {1, 2, 4, 8}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return RankUpdateParameters{v[0], v[1], v[2]};
            }};
  }

  Index group_m = 1;
  Index group_n = 1;
  Index rows = 1;  // For each work-item, which has as many columns, up to 8.
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_RANK_UPDATE_PARAMETERS_H_
