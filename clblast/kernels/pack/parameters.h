#ifndef CLBLAST_KERNELS_PACK_PARAMETERS_H_
#define CLBLAST_KERNELS_PACK_PARAMETERS_H_

#include "clblast/kernels/common/parameter_rules.h"

namespace clblast::internal {

// A work-group of group_m x group_n work-items, each with item_m x item_n
// elements.
struct CopyShape {
  Index tile_m() const { return group_m * item_m; }
  Index tile_n() const { return group_n * item_n; }

  void Check(ParameterRules& rules) const {
    rules.Positive({group_m, group_n, item_m, item_n});
    rules.GroupFits({group_m, group_n});
    rules.AtMost({item_m, item_n}, 4096);  // They are in private memory.
  }

  static Space<CopyShape> SearchSpace(const DeviceInfo& device, DataType) {
    const Axes for_cpu = {{1}, {1}, {32, 128, 256, 1024}, {1, 4, 8, 16}};
    const Axes for_gpu = {
        {16, 32, 64, 128}, {1, 2, 4, 8, 16}, {1, 2, 4}, {1, 2, 4, 8}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return CopyShape{v[0], v[1], v[2], v[3]};
            }};
  }

  Index group_m = 1, group_n = 1;
  Index item_m = 1, item_n = 1;
};

// A square CopyShape whose tile passes through local memory.
struct TransposeShape {
  CopyShape AsCopy() const {
    return {group_side, group_side, item_side, item_side};
  }
  Index LocalBytes(DataType type) const {
    return type.BytesOf(AsCopy().tile_m() * (AsCopy().tile_m() + padding));
  }

  void Check(ParameterRules& rules) const {
    rules.Positive({group_side, item_side});
    rules.GroupFits({group_side, group_side});
    rules.AtMost(item_side, 64);
    if (rules.status().ok()) rules.LocalMemoryFits(LocalBytes(rules.type));
  }

  static Space<TransposeShape> SearchSpace(const DeviceInfo& device, DataType) {
    const Axes for_cpu = {{1}, {8, 16, 32, 64}, {0, 1}};
    const Axes for_gpu = {{4, 8, 16, 32}, {1, 2, 4, 8}, {0, 1}};
    return {device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
              return TransposeShape{v[0], v[1], v[2]};
            }};
  }

  Index group_side = 1;
  Index item_side = 1;
  Index padding = 0;  // Of each line in local memory.
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PACK_PARAMETERS_H_
