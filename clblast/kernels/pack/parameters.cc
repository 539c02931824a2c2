#include "clblast/kernels/pack/parameters.h"

namespace clblast::internal {
namespace {

// An item's elements are in private memory.
constexpr Index kMaxElementsPerItem = 4096;

}  // namespace

absl::Status CopyShape::Check(const DeviceInfo& device, Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"the group's height", dim_x},
                  {"the group's width", dim_y},
                  {"the work per item", work_x * work_y}});
  rules.GroupFits({"the group's size", dim_x * dim_y});
  rules.AtMost({"the work per item", work_x * work_y}, kMaxElementsPerItem);
  return rules.status();
}

absl::Status TransposeShape::Check(const DeviceInfo& device,
                                   Precision precision) const {
  CLBLAST_RETURN_IF_ERROR(AsCopy().Check(device, precision));
  ParameterRules rules(device);
  rules.LocalMemoryFits(dim * work * (dim * work + padding) *
                        ElementBytes(precision));
  return rules.status();
}

std::vector<Field> CopyParameters::Fields() {
  return {{"COPY_DIMX", &dim_x},
          {"COPY_DIMY", &dim_y},
          {"COPY_VW", &work_x},
          {"COPY_WPT", &work_y}};
}

std::vector<Field> PadParameters::Fields() {
  return {{"PAD_DIMX", &dim_x},
          {"PAD_DIMY", &dim_y},
          {"PAD_WPTX", &work_x},
          {"PAD_WPTY", &work_y}};
}

std::vector<Field> TransposeParameters::Fields() {
  return {{"TRA_DIM", &dim},
          {"TRA_WPT", &work},
          {"TRA_PAD", &padding},
          {"TRA_SHUFFLE", &shuffle}};
}

std::vector<Field> PadTransposeParameters::Fields() {
  return {
      {"PADTRA_TILE", &dim}, {"PADTRA_WPT", &work}, {"PADTRA_PAD", &padding}};
}

std::vector<Space<CopyShape>> CopyShape::Spaces(const DeviceInfo& device,
                                                Precision) {
  const Axes for_cpu = {{1}, {1}, {32, 128, 256, 1024}, {1, 4, 8, 16}};
  const Axes for_gpu = {
      {16, 32, 64, 128}, {1, 2, 4, 8, 16}, {1, 2, 4}, {1, 2, 4, 8}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return CopyShape{v[0], v[1], v[2], v[3]};
           }}};
}

std::vector<Space<TransposeShape>> TransposeShape::Spaces(
    const DeviceInfo& device, Precision) {
  const Axes for_cpu = {{1}, {8, 16, 32, 64}, {0, 1}};
  const Axes for_gpu = {{4, 8, 16, 32}, {1, 2, 4, 8}, {0, 1}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return TransposeShape{v[0], v[1], v[2]};
           }}};
}

}  // namespace clblast::internal
