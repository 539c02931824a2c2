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

std::vector<Space<ReduceParameters>> ReduceParameters::Spaces(
    const DeviceInfo& device, Precision) {
  const Axes for_cpu = {{1, 2, 4}, {1}};
  const Axes for_gpu = {{64, 128, 256, 512, 1024}, {32, 128, 512}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return ReduceParameters{v[0], v[1]};
           }}};
}

}  // namespace clblast::internal
