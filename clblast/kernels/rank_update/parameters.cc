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

std::vector<Space<RankUpdateParameters>> RankUpdateParameters::Spaces(
    const DeviceInfo& device, Precision) {
  const Axes for_cpu = {{1}, {1}, {512, 1024, 2048, 4096, 8192}};
  const Axes for_gpu = {{16, 32, 64, 128, 256}, {1, 2, 4, 8}, {1, 2, 4, 8}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return RankUpdateParameters{v[0], v[1], v[2]};
           }}};
}

}  // namespace clblast::internal
