// The sets that the tuner tries for GEMM.

#include <algorithm>

#include "clblast/kernels/gemm/parameters.h"

namespace clblast::internal {
namespace {

// The widest access that an item's `values` allow.
Index Width(Index values, Precision precision) {
  return std::clamp<Index>(values, 1, 16 / ValueBytes(precision));
}

// From the group's sides, an item's rows and columns, and the depth.
GemmParameters Tile(const std::vector<Index>& v, Precision precision) {
  GemmParameters p;
  p.mdimc = p.mdima = v[0];
  p.ndimc = p.ndimb = v[1];
  p.mwg = v[0] * v[2];
  p.nwg = v[1] * v[3];
  p.kwg = v[4];
  p.vwm = Width(v[2], precision);
  p.vwn = Width(v[3], precision);
  return p;
}

Axes TileAxes(const DeviceInfo& device) {
  // These kernels are a CPU's last resort.
  if (device.is_cpu) return {{4}, {4}, {4, 8}, {4, 8}, {8}};
  return {{8, 16, 32}, {8, 16, 32}, {2, 4, 8, 16}, {2, 4, 8, 16}, {8, 16, 32}};
}

Space<GemmParameters> StagedSpace(const DeviceInfo& device,
                                  Precision precision) {
  return {TileAxes(device), [precision](const std::vector<Index>& v) {
            GemmParameters p = Tile(v, precision);
            p.sa = p.sb = p.strm = p.strn = 1;
            return p;
          }};
}

// For devices whose caches are as fast as their local memory.
Space<GemmParameters> UnstagedSpace(const DeviceInfo& device,
                                    Precision precision) {
  Axes axes = TileAxes(device);
  axes.back() = {4};
  return {axes, [precision](const std::vector<Index>& v) {
            GemmParameters p = Tile(v, precision);
            p.gemmk = 1;
            std::swap(p.kreg, p.kwg);
            return p;
          }};
}

Space<GemmParameters> CpuSpace(const DeviceInfo& device, Precision precision) {
  // The vectors and the columns of sums, and the depth.
  return {
      {{1, 2, 3, 4}, {2, 4, 6, 8, 12}, {64, 128, 192, 256, 384, 512}},
      [lanes = NativeLanes(device, precision)](const std::vector<Index>& v) {
        GemmParameters p;
        p.variant = GemmParameters::kCpu;
        p.vwm = lanes;
        p.mwg = v[0] * lanes;
        p.nwg = v[1];
        p.kwg = v[2];
        return p;
      }};
}

// The tile, the warps along each side, and the stages.
Space<GemmParameters> MmaSpace() {
  return {{{64, 128}, {64, 128}, {16, 32}, {2, 4}, {2, 4}, {2, 3, 4}},
          [](const std::vector<Index>& v) {
            return GemmParameters::Mma(v[0], v[1], v[2], v[3], v[4], v[5]);
          }};
}

}  // namespace

std::vector<Space<GemmParameters>> GemmParameters::Spaces(
    const DeviceInfo& device, Precision precision) {
  std::vector<Space<GemmParameters>> spaces = {StagedSpace(device, precision),
                                               UnstagedSpace(device, precision),
                                               MmaSpace()};
  if (device.is_cpu) spaces.push_back(CpuSpace(device, precision));
  if (device.IsHopper()) {
    spaces.push_back(
        {{}, [precision](const auto&) { return Hopper(precision); }});
  }
  return spaces;
}

std::vector<Space<DirectParameters>> DirectParameters::Spaces(
    const DeviceInfo& device, Precision precision) {
  // The group's sides, and an item's rows.
  const Axes for_cpu = {{2, 8}, {2, 8}, {4, 8}};
  const Axes for_gpu = {{4, 8, 16, 32}, {4, 8, 16}, {1, 2, 4, 8}};
  const auto make = [precision](const std::vector<Index>& v) {
    DirectParameters p;
    p.mdimcd = p.mdimad = v[0];
    p.ndimcd = p.ndimbd = v[1];
    p.wgd = v[0] * v[2];
    p.vwmd = Width(v[2], precision);
    p.vwnd = Width(p.wgd / v[1], precision);
    return p;
  };
  if (!device.is_cpu) return {{for_gpu, make}};
  const Index lanes = NativeLanes(device, precision);
  return {{for_cpu, make}, {{}, [lanes](const auto&) { return Cpu(lanes); }}};
}

std::vector<Space<GemmRoutineParameters>> GemmRoutineParameters::Spaces(
    const DeviceInfo&, Precision) {
  return {{{{0, 48, 96, 192, 384, 576, 768, 1152}},
           [](const auto& v) { return GemmRoutineParameters{v[0]}; }}};
}

}  // namespace clblast::internal
