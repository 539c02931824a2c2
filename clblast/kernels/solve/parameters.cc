#include "clblast/kernels/solve/parameters.h"

namespace clblast::internal {

std::vector<Field> VectorSolveParameters::Fields() {
  return {{"TRSV_BLOCK_SIZE", &block_size}};
}

absl::Status VectorSolveParameters::Check(const DeviceInfo& device,
                                          Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"TRSV_BLOCK_SIZE", block_size}});
  rules.AtMost({"TRSV_BLOCK_SIZE", block_size}, 256);

  return rules.status();
}

std::vector<Field> MatrixSolveParameters::Fields() {
  return {{"INTERNAL_BLOCK_SIZE", &block_size},
          {"LOCALPAD", &local_pad},
          {"TMMWGSX", &group_x},
          {"TMMWGSY", &group_y}};
}

absl::Status MatrixSolveParameters::Check(const DeviceInfo& device,
                                          Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"INTERNAL_BLOCK_SIZE", block_size},
                  {"TMMWGSX", group_x},
                  {"TMMWGSY", group_y}});
  rules.AtMost({"INTERNAL_BLOCK_SIZE", block_size}, device.is_cpu ? 512 : 64);
  rules.GroupFits({"TMMWGSX TMMWGSY", group_x * group_y});
  rules.AtMost({"TMMWGSX TMMWGSY", group_x * group_y}, 256);

  return rules.status();
}

std::vector<Space<VectorSolveParameters>> VectorSolveParameters::Spaces(
    const DeviceInfo& device, Precision) {
  const Axes for_cpu = {{32, 64, 128, 256}};
  const Axes for_gpu = {{4, 8, 16}};
  return {{device.is_cpu ? for_cpu : for_gpu,
           [](const auto& v) { return VectorSolveParameters{v[0]}; }}};
}

std::vector<Space<MatrixSolveParameters>> MatrixSolveParameters::Spaces(
    const DeviceInfo& device, Precision) {
  const Axes for_cpu = {{64, 128, 256, 512}, {1}, {1}};
  const Axes for_gpu = {{16, 32}, {8, 16}, {8, 16}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return MatrixSolveParameters{v[0], 0, v[1], v[2]};
           }}};
}

}  // namespace clblast::internal
