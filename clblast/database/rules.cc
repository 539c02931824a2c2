#include "clblast/database/rules.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace clblast::internal {
namespace {

// The side of the largest square group, up to 16 x 16.
Index GroupSide(const DeviceInfo& device) {
  return FloorPowerOfTwo(
      std::sqrt(std::min<Index>(256, device.max_group_size)));
}

// The values in one 16-byte access.
Index WidestAccess(Precision precision) { return 16 / ValueBytes(precision); }

// The sums fill three quarters of the vector registers.
GemmParameters CpuGemm(const DeviceInfo& device, Precision precision) {
  GemmParameters p;
  p.variant = GemmParameters::kCpu;
  p.vwm = NativeLanes(device, precision);
  p.mwg = p.vwm * device.VectorRegisters() / 8 / (IsComplex(precision) ? 2 : 1);
  p.nwg = 6;
  // Shallower panels let a small second-level cache, after which drivers size
  // local memory, hold enough of A's rows to pay for packing B.
  const Index shallow_from = device.local_memory_bytes < kMiB ? 8 : 16;
  p.kwg = ValueBytes(precision) >= shallow_from ? 128 : 256;
  return p;
}

GemmParameters TiledGemm(const DeviceInfo& device, Precision precision) {
  // The bytes of sums that an item keeps in registers.
  const Index side = GroupSide(device);
  const Index sum_bytes = device.nvidia_capability > 0 ? 512
                          : side == 16                 ? 256
                                                       : 128;
  const Index sums = sum_bytes / ValueBytes(precision);
  const Index item_rows = FloorPowerOfTwo(std::sqrt(sums));
  GemmParameters p;
  p.mdimc = p.ndimc = p.mdima = p.ndimb = side;
  p.mwg = side * item_rows;
  p.nwg = side * sums / item_rows;
  p.kwg = 8;
  p.vwm = p.vwn = std::min(item_rows, WidestAccess(precision));
  p.sa = p.sb = p.kwg * (p.mwg + p.nwg) * ValueBytes(precision) <=
                device.local_memory_bytes;
  p.strm = p.strn = 1;
  return p;
}

DirectParameters DirectGemm(const DeviceInfo& device, Precision precision) {
  const Index side = std::min<Index>(8, GroupSide(device));
  const Index item_side = ValueBytes(precision) == 16 ? 2 : 4;
  DirectParameters p;
  p.wgd = side * item_side;
  p.mdimcd = p.ndimcd = p.mdimad = p.ndimbd = side;
  p.vwmd = p.vwnd = std::min(item_side, WidestAccess(precision));
  return p;
}

// Packing pays once there are tiles for a fair part of the device.
Index MinIndirectSize(const DeviceInfo& device, Precision precision,
                      const GemmParameters& p) {
  if (p.variant == GemmParameters::kCpu) return 256;
  if (p.variant == GemmParameters::kHopper) {
    return precision == Precision::kHalf ? 224 : 448;
  }
  if (p.variant == GemmParameters::kMma) return 320;
  return std::max(128.0, std::sqrt(device.compute_units * p.mwg * p.nwg / 6.0));
}

// Three stages take all of the 48 KiB that NVIDIA's GPUs report, of which some
// drivers keep a few bytes.
std::optional<GemmParameters> HalfByMma(const DeviceInfo& device,
                                        Index stages) {
  if (device.nvidia_capability < 80) return std::nullopt;
  return GemmParameters::Mma(128, 128, 32, 2, 2, stages);
}

// The variant that is made for this kind of device, if there is one.
std::optional<GemmParameters> SpecialGemm(const DeviceInfo& device,
                                          Precision precision,
                                          Ambition ambition, bool strict_math) {
  const bool is_half = precision == Precision::kHalf;
  if (ambition == Ambition::kSecondBest && is_half) {
    return HalfByMma(device, device.CanWriteTensorMaps() ? 3 : 2);
  }
  if (ambition != Ambition::kFastest) return std::nullopt;
  if (device.is_cpu) return CpuGemm(device, precision);
  if (is_half && !device.CanWriteTensorMaps()) return HalfByMma(device, 3);
  if (!device.IsHopper()) return std::nullopt;
  if (IsDouble(precision)) {
    // A complex tile this small fills the device evenly, and is as fast.
    return IsComplex(precision) ? GemmParameters::Mma(32, 64, 16, 1, 4, 3)
                                : GemmParameters::Mma(128, 128, 16, 2, 4, 4);
  }
  if (strict_math && !is_half) return std::nullopt;
  return GemmParameters::Hopper(precision);
}

void SetGemm(const DeviceInfo& device, Precision precision, Ambition ambition,
             bool strict_math, Parameters& p) {
  p.allows_split = !strict_math;
  p.gemm_without_tensor_cores = TiledGemm(device, precision);
  p.gemm = SpecialGemm(device, precision, ambition, strict_math)
               .value_or(p.gemm_without_tensor_cores);
  p.gemm_direct = p.gemm.variant == GemmParameters::kCpu
                      ? DirectParameters::Cpu(p.gemm.vwm)
                      : DirectGemm(device, precision);
  p.gemm_direct.max_items = std::min<Index>(256, device.max_group_size);
  p.convolution_direct = p.gemm_direct;
  p.gemm_routine.min_indirect_size =
      ambition == Ambition::kModest
          ? kUnbounded
          : MinIndirectSize(device, precision, p.gemm);
}

void SetPack(const DeviceInfo& device, Precision precision, Parameters& p) {
  const Index side = GroupSide(device);
  CopyShape copy = {std::min<Index>(64, side * side),
                    std::max<Index>(1, side * side / 64), 2, 4};
  TransposeShape transpose = {side, ValueBytes(precision) == 4 ? 4 : 2, 1};
  if (device.is_cpu) {
    copy = {1, 1, 256, 8};
    transpose = {1, 32, 0};
  }
  while (transpose.work > 1 && !transpose.Check(device, precision).ok()) {
    transpose.work /= 2;
  }
  p.copy = {copy};
  p.pad = {copy};
  p.transpose = {transpose};
  p.pad_transpose = {transpose};
}

// Groups of one item, each of which streams through a long run of memory.
void SetVectorKernelsForCpu(const DeviceInfo& device, Precision precision,
                            Parameters& p) {
  const Index lanes = NativeLanes(device, precision);
  const Index in_8_kib = 8 * kKiB / ValueBytes(precision);
  p.map = {1, 32 * in_8_kib / lanes, lanes};
  p.reduce = {1, 1};
  p.matvec = {1, 256};
  p.matvec_down = {1, 2 * in_8_kib, lanes};
  p.matvec_across = {1, IsComplex(precision) ? 4 : 8, lanes};
  p.rank_update = {1, 1, 2 * in_8_kib};
  p.vector_solve = {128};
  // A strip of the unknowns fills the first-level cache.
  const Index rows = device.vector_bytes >= 64 ? 128 : 512;
  p.matrix_solve = {ValueBytes(precision) == 16 ? rows / 2 : rows, 0, 1, 1};
}

// Neighbouring items make neighbouring accesses of 16 bytes.
void SetVectorKernelsForGpu(const DeviceInfo& device, Precision precision,
                            Parameters& p) {
  const Index lanes = WidestAccess(precision);
  const Index items = GroupSide(device) * GroupSide(device);
  p.map = {items, 1, lanes};
  p.reduce = {items, items};
  p.matvec = {std::min<Index>(64, items), 1};
  p.matvec_down = {items, lanes, lanes};
  p.matvec_across = {items, 4, lanes};
  p.rank_update = {std::min<Index>(64, items), std::max<Index>(1, items / 64),
                   4};
  p.vector_solve = {16, items};
  p.matrix_solve = {32, 0, GroupSide(device), GroupSide(device)};
}

// The device as far as every driver can be trusted to honour its limits,
// however many registers a kernel takes.
DeviceInfo Modest(DeviceInfo device) {
  device.max_group_size = std::min<Index>(64, device.max_group_size);
  device.local_memory_bytes = std::min(16 * kKiB, device.local_memory_bytes);
  device.nvidia_capability = 0;
  device.is_cpu = false;
  return device;
}

}  // namespace

Parameters ParametersByRule(const DeviceInfo& device, Precision precision,
                            Ambition ambition, bool strict_math) {
  const DeviceInfo limits =
      ambition == Ambition::kModest ? Modest(device) : device;
  Parameters parameters;
  SetGemm(limits, precision, ambition, strict_math, parameters);
  SetPack(limits, precision, parameters);
  (limits.is_cpu ? SetVectorKernelsForCpu : SetVectorKernelsForGpu)(
      limits, precision, parameters);
  return parameters;
}

}  // namespace clblast::internal
