#include "clblast/kernels/matvec/parameters.h"

namespace clblast::internal {

std::vector<Field> MatvecParameters::Fields() {
  return {{"WGS1", &wgs}, {"WPT1", &wpt}};
}

absl::Status MatvecParameters::Check(const DeviceInfo& device,
                                     Precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGS1", wgs}, {"WPT1", wpt}});
  rules.GroupFits({"WGS1", wgs});
  return rules.status();
}

std::vector<Field> MatvecDownParameters::Fields() {
  return {{"WGS2", &wgs}, {"WPT2", &wpt}, {"VW2", &vw}};
}

absl::Status MatvecDownParameters::Check(const DeviceInfo& device,
                                         Precision precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGS2", wgs}, {"WPT2", wpt}});
  rules.GroupFits({"WGS2", wgs});
  rules.VectorWidth({"VW2", vw});
  rules.Divides({"VW2", vw}, {"WPT2", wpt});
  // An item's sums are in registers, or on a CPU's stack.
  rules.AtMost({"WPT2", wpt}, device.is_cpu ? 16 * kKiB : 64);
  rules.AtMost({"WGS2 WPT2", wgs * wpt}, 64 * kKiB);
  rules.LocalMemoryFits(wgs * ValueBytes(precision));
  return rules.status();
}

std::vector<Field> MatvecAcrossParameters::Fields() {
  return {{"WGS3", &wgs}, {"WPT3", &wpt}, {"VW3", &vw}};
}

absl::Status MatvecAcrossParameters::Check(const DeviceInfo& device,
                                           Precision precision) const {
  ParameterRules rules(device);
  rules.Positive({{"WGS3", wgs}, {"WPT3", wpt}});
  rules.GroupFits({"WGS3", wgs});
  rules.VectorWidth({"VW3", vw});
  rules.AtMost({"WPT3", wpt}, 64);
  rules.LocalMemoryFits(wgs * ValueBytes(precision));
  return rules.status();
}

std::vector<Space<MatvecParameters>> MatvecParameters::Spaces(
    const DeviceInfo& device, Precision) {
  const Axes for_cpu = {{1}, {64, 256, 1024, 4096}};
  const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return MatvecParameters{v[0], v[1]};
           }}};
}

std::vector<Space<MatvecDownParameters>> MatvecDownParameters::Spaces(
    const DeviceInfo& device, Precision precision) {
  const Index lanes = NativeLanes(device, precision);
  const Axes for_cpu = {{1}, {16, 32, 64, 128, 256, 512}, {lanes}};
  const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4}, {1, 2, 4, 8}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return MatvecDownParameters{v[0], v[1] * v[2], v[2]};
           }}};
}

std::vector<Space<MatvecAcrossParameters>> MatvecAcrossParameters::Spaces(
    const DeviceInfo& device, Precision precision) {
  const Index lanes = NativeLanes(device, precision);
  const Axes for_cpu = {{1}, {1, 2, 4, 8, 16}, {lanes}};
  const Axes for_gpu = {{32, 64, 128, 256, 512}, {1, 2, 4, 8}, {1, 2, 4, 8}};
  return {{device.is_cpu ? for_cpu : for_gpu, [](const auto& v) {
             return MatvecAcrossParameters{v[0], v[1], v[2]};
           }}};
}

}  // namespace clblast::internal
