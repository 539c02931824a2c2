#include "clblast/database/rules.h"

#include <algorithm>
#include <cmath>

#include "clblast/database/kernel_names.h"
#include "clblast/kernels/gemm/gemm.h"

namespace clblast::internal {
namespace {

// Guesses from the peak rate, by the proportions of common devices. The
// estimates only compare variants, so they need no more.
Figures FiguresOf(const DeviceInfo& device, DataType type) {
  const Index peak =
      std::max<Index>(32, 2 * device.floats_per_cycle * device.clock_mhz);
  if (device.is_cpu) {
    const Index rate = peak / (type.is_double() ? 2 : 1);
    return {3000, 100,  8 * device.clock_mhz * device.compute_units,
            rate, rate, rate};
  }
  // Only GPUs with matrix instructions for doubles are made for them.
  const Index slowdown = !type.is_double()                  ? 1
                         : device.Has("mma.sync", "double") ? 2
                                                            : 16;
  // Single precision reaches matrix instructions only through a split.
  const Index matrix = peak * (type.is_converted() ? 10
                               : type.is_double()  ? 1
                                                   : 2.5);
  return {6000,   300,   peak * device.compute_units / 24, peak / slowdown,
          matrix, matrix};
}

// The side of the cube from which the main kernel pays, as tuning files have
// it.
Index UsualThreshold(const DeviceInfo& device, DataType type,
                     const Parameters& p) {
  const Setting main = FindKernelName("Xgemm")->Get(p);
  const ParameterMap values(main.begin(), main.end());
  if (values.at(kVariantField) == 0) {
    return std::max(128.0, std::sqrt(device.compute_units * values.at("MWG") *
                                     values.at("NWG") / 6.0));
  }
  if (device.is_cpu) return 256;
  if (values.at(kVariantField) == 2) return type.is_converted() ? 224 : 448;
  return 320;
}

void SetPack(const DeviceInfo& device, DataType type, Parameters& p) {
  const Index side = GroupSide(device);
  CopyShape copy = {std::min<Index>(64, side * side),
                    std::max<Index>(1, side * side / 64), 2, 4};
  TransposeShape transpose = {side, type.value_bytes() == 4 ? 4 : 2, 1};
  if (device.is_cpu) {
    copy = {1, 1, 256, 8};
    transpose = {1, 32, 0};
  }
  while (transpose.item_side > 1 &&
         transpose.LocalBytes(type) > device.local_memory_bytes) {
    transpose.item_side /= 2;
  }
  p.copy = p.edge_copy = copy;
  p.transpose = p.edge_transpose = transpose;
}

// Work-groups of one work-item, each of which streams through a long run of
// memory.
void SetVectorKernelsForCpu(const DeviceInfo& device, DataType type,
                            Parameters& p) {
  const Index lanes = NativeLanes(device, type);
  const Index in_8_kib = 8 * kKiB / type.value_bytes();
  p.map = {1, 32 * in_8_kib / lanes, lanes};
  p.reduce = {1, 1};
  p.matvec_rows = {1, 256};
  p.matvec_down = {1, 2 * in_8_kib, lanes};
  p.matvec_across = {1, type.is_complex() ? 4 : 8, lanes};
  p.rank_update = {1, 1, 2 * in_8_kib};
  // One core solves each segment.
  p.vector_solve = {device.HasManyCores() && type.value_bytes() >= 8 ? 64
                                                                     : 128};
  p.matrix_solve = {MatrixSolveParameters::MostOnCpu(type), 1, 1};
}

// Neighbouring work-items make neighbouring accesses of 16 bytes.
void SetVectorKernelsForGpu(const DeviceInfo& device, DataType type,
                            Parameters& p) {
  const Index lanes = NativeLanes(device, type);
  const Index work_items = GroupSide(device) * GroupSide(device);
  p.map = {work_items, 1, lanes};
  p.reduce = {work_items, work_items};
  p.matvec_rows = {std::min<Index>(64, work_items), 1};
  p.matvec_down = {work_items, lanes, lanes};
  p.matvec_across = {work_items, 4, lanes};
  p.rank_update = {std::min<Index>(64, work_items),
                   std::max<Index>(1, work_items / 64), 4};
  p.vector_solve = {16, work_items};
  // A work-item has a column of the block in its registers.
  const Index side =
      std::min<Index>(32, device.register_bytes / 2 / type.value_bytes());
  p.matrix_solve = {side, GroupSide(device), GroupSide(device)};
}

// The part of the device that a fallback level uses.
DeviceInfo Restricted(DeviceInfo device, DataType type, FallbackLevel level) {
  if (!device.is_cpu) {
    device.max_group_size =
        std::min(device.max_group_size, device.best_group_size);
  }
  if (level == FallbackLevel::kFastest) return device;
  std::vector<MatrixInstruction>& all = device.matrix_instructions;
  const auto is_given_up = [&](const MatrixInstruction& instruction) {
    return level > FallbackLevel::kSecondBest || !instruction.is_documented;
  };
  // With no instruction to give up, it gives up the last bytes of local memory,
  // which some drivers keep for themselves.
  if (std::none_of(all.begin(), all.end(),
                   [&](const auto& one) {
                     return one.input == type->name && is_given_up(one);
                   }) &&
      !all.empty()) {
    device.local_memory_bytes -= 64;
  }
  all.erase(std::remove_if(all.begin(), all.end(), is_given_up), all.end());
  if (level < FallbackLevel::kMinimal) return device;
  // As far as every driver honours its limits, whatever a kernel's registers.
  device.max_group_size = std::min<Index>(64, device.max_group_size);
  device.local_memory_bytes = std::min(16 * kKiB, device.local_memory_bytes);
  device.register_bytes = std::min<Index>(512, device.register_bytes);
  device.is_cpu = false;
  return device;
}

}  // namespace

Parameters ParametersByRule(const DeviceInfo& device, DataType type,
                            FallbackLevel level, bool strict_math) {
  const DeviceInfo limits = Restricted(device, type, level);
  Parameters p;
  p.figures = FiguresOf(device, type);
  p.gemm = DefaultGemmParameters({limits, type, level}, strict_math);
  p.gemm.usual_min_indirect_size = UsualThreshold(limits, type, p);
  p.panel = {limits.is_cpu, limits.is_cpu ? 1 : limits.UsualGroupSize(),
             limits.register_bytes / 2 / type.value_bytes(),
             limits.local_memory_bytes / type.value_bytes()};
  SetPack(limits, type, p);
  (limits.is_cpu ? SetVectorKernelsForCpu : SetVectorKernelsForGpu)(limits,
                                                                    type, p);
  return p;
}

}  // namespace clblast::internal
