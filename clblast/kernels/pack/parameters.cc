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

}  // namespace clblast::internal
