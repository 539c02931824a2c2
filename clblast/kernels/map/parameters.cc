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

std::vector<Space<MapParameters>> MapParameters::Spaces(
    const DeviceInfo& device, Precision precision) {
  const Index lanes = NativeLanes(device, precision);
  const Axes for_cpu = {{1}, {256, 1024, 4096, 16384}, {lanes}};
  const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4}, {1, 2, 4, 8}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return MapParameters{v[0], v[1], v[2]};
           }}};
}

}  // namespace clblast::internal
