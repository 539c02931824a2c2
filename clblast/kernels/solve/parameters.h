#ifndef CLBLAST_KERNELS_SOLVE_PARAMETERS_H_
#define CLBLAST_KERNELS_SOLVE_PARAMETERS_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// For one right-hand side.
struct VectorSolveParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({block_size});
    rules.AtMost(block_size, 256);
  }

  static Space<VectorSolveParameters> SearchSpace(const DeviceInfo& device,
                                                  DataType) {
    const Axes for_cpu = {{32, 64, 128, 256}};
    const Axes for_gpu = {{4, 8, 16}};
    return {device.is_cpu ? for_cpu : for_gpu,
            [](const auto& v) { return VectorSolveParameters{v[0]}; }};
  }

  Index block_size = 1;  // The unknowns that are found at a time.
  Index group_size = 1;  // It has no public name, and so comes from the rule.
};

// For the diagonal blocks of a triangle with many right-hand sides.
struct MatrixSolveParameters {
  // The unknowns of the columns that a core takes at a time then fill up to
  // 1 MiB of its stack.
  static Index MostOnCpu(DataType type) {
    return 16 * kKiB / type.value_bytes();
  }

  void Check(ParameterRules& rules) const {
    rules.Positive({block_size, group_m, group_n});
    rules.AtMost(block_size, rules.device.is_cpu ? MostOnCpu(rules.type) : 64);
    rules.GroupFits({group_m, group_n});
    rules.AtMost({group_m, group_n}, 256);
  }

  static Space<MatrixSolveParameters> SearchSpace(const DeviceInfo& device,
                                                  DataType type) {
    const Index most = MostOnCpu(type);
    const Axes for_cpu = {{most / 8, most / 4, most / 2, most}, {1}, {1}};
    const Axes for_gpu = {{16, 32}, {8, 16}, {8, 16}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return MatrixSolveParameters{v[0], v[1], v[2]};
            }};
  }

  Index block_size = 1;
  Index group_m = 1, group_n = 1;  // The work-group is at most this large.
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_SOLVE_PARAMETERS_H_
