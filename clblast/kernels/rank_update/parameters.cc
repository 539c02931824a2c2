#include "clblast/kernels/rank_update/parameters.h"

namespace clblast::internal {

std::vector<Field> RankUpdateParameters::Fields() {
  return {{"WGS1", &wgs1}, {"WGS2", &wgs2}, {"WPT", &wpt}};
}

absl::Status RankUpdateParameters::Check(const DeviceInfo& device,
                                         Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGS1", wgs1}, {"WGS2", wgs2}, {"WPT", wpt}});
  rules.GroupFits({"WGS1 WGS2", wgs1 * wgs2});
  return rules.status();
}

}  // namespace clblast::internal
