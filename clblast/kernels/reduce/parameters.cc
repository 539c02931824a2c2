#include "clblast/kernels/reduce/parameters.h"

namespace clblast::internal {

std::vector<Field> ReduceParameters::Fields() {
  return {{"WGS1", &wgs1}, {"WGS2", &wgs2}};
}

absl::Status ReduceParameters::Check(const DeviceInfo& device,
                                     Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGS1", wgs1}, {"WGS2", wgs2}});
  rules.GroupFits({"WGS1", wgs1});
  rules.GroupFits({"WGS2", wgs2});
  return rules.status();
}

}  // namespace clblast::internal
