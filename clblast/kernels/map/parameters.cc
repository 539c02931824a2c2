#include "clblast/kernels/map/parameters.h"

namespace clblast::internal {

std::vector<Field> MapParameters::Fields() {
  return {{"WGS", &wgs}, {"WPT", &wpt}, {"VW", &vw}};
}

absl::Status MapParameters::Check(const DeviceInfo& device, Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGS", wgs}, {"WPT", wpt}});
  rules.GroupFits({"WGS", wgs});
  rules.VectorWidth({"VW", vw});
  return rules.status();
}

}  // namespace clblast::internal
