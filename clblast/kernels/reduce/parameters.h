#ifndef CLBLAST_KERNELS_REDUCE_PARAMETERS_H_
#define CLBLAST_KERNELS_REDUCE_PARAMETERS_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// The work-groups of a reduction's two stages.
struct ReduceParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({first_group_size, second_group_size});
    rules.GroupFits(first_group_size);
    rules.GroupFits(second_group_size);
  }

  static Space<ReduceParameters> SearchSpace(const DeviceInfo& device,
                                             DataType) {
    const Axes for_cpu = {{1, 2, 4}, {1}};
    const Axes for_gpu = {{64, 128, 256, 512, 1024}, {32, 128, 512}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return ReduceParameters{v[0], v[1]};
            }};
  }

  Index first_group_size = 1;
  Index second_group_size = 1;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_REDUCE_PARAMETERS_H_
