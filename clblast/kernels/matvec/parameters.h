#ifndef CLBLAST_KERNELS_MATVEC_PARAMETERS_H_
#define CLBLAST_KERNELS_MATVEC_PARAMETERS_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// For the variant in which a work-item sums whole rows.
struct MatvecRowsParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({group_size, rows});
    rules.GroupFits(group_size);
  }

  static Space<MatvecRowsParameters> SearchSpace(const DeviceInfo& device,
                                                 DataType) {
    const Axes for_cpu = {{1}, {64, 256, 1024, 4096}};
    const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return MatvecRowsParameters{v[0], v[1]};
            }};
  }

  Index group_size = 1;
  Index rows = 1;  // For each work-item.
};

// For results that run down the stored columns, and for symmetric matrices.
struct MatvecDownParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({group_size, rows});
    rules.GroupFits(group_size);
    rules.VectorWidth(lanes);
    rules.Divides(lanes, rows);
    // A work-item's sums are in registers, or on a CPU's stack.
    rules.AtMost(rows, rules.device.is_cpu ? 16 * kKiB : 64);
    rules.AtMost({group_size, rows}, 64 * kKiB);
    rules.LocalMemoryFits(group_size * rules.type.value_bytes());
  }

  static Space<MatvecDownParameters> SearchSpace(const DeviceInfo& device,
                                                 DataType type) {
    const Axes for_cpu = {
        {1}, {16, 32, 64, 128, 256, 512}, {NativeLanes(device, type)}};
    const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4}, {1, 2, 4, 8}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return MatvecDownParameters{v[0], v[1] * v[2], v[2]};
            }};
  }

  Index group_size = 1;
  Index rows = 1;  // For each work-item.
  Index lanes = 1;
};

// For a result from each stored column.
struct MatvecAcrossParameters {
  void Check(ParameterRules& rules) const {
    rules.Positive({group_size, columns});
    rules.GroupFits(group_size);
    rules.VectorWidth(lanes);
    rules.AtMost(columns, 64);
    rules.LocalMemoryFits(group_size * rules.type.value_bytes());
  }

  static Space<MatvecAcrossParameters> SearchSpace(const DeviceInfo& device,
                                                   DataType type) {
    const Axes for_cpu = {{1}, {1, 2, 4, 8, 16}, {NativeLanes(device, type)}};
    const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4, 8}, {1, 2, 4, 8}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return MatvecAcrossParameters{v[0], v[1], v[2]};
            }};
  }

  Index group_size = 1;
  Index columns = 1;  // That a work-group sums at a time.
  Index lanes = 1;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_MATVEC_PARAMETERS_H_
