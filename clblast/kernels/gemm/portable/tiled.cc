// The portable variant for large products: it packs the operands that need it,
// and then multiplies.

#include <algorithm>
#include <cmath>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/portable/tiled.cl.h"
#include "clblast/kernels/pack/copy.h"

namespace clblast::internal {
namespace {

constexpr Source kTiled(kTiledCl, "TILE_M", "TILE_N", "GROUP_M", "GROUP_N",
                        "VECTOR_M", "VECTOR_N", "TILE_K", "UNROLLED_K",
                        "STAGE_A", "STAGE_B", "BUFFERS");

constexpr TileCost kCost = {&Figures::vector_mflops, /*load=*/4,
                            /*extra_steps=*/32, /*start_stalls=*/4,
                            /*stalls=*/0};

// Whether `operand`, of rows by k, lies as packing would leave it. A CPU's
// buffer may be the caller's own memory, with any alignment.
bool IsPacked(const Planner& planner, const MatrixView& operand,
              Index tile_rows, Index tile_k) {
  return !planner.device.is_cpu && operand.structure.IsGeneral() &&
         operand.structure.flags == 0 && operand.IsColumnMajor() &&
         operand.batch_table == kNoTable && operand.rows % tile_rows == 0 &&
         operand.columns % tile_k == 0 &&
         (operand.offset | operand.column_stride | operand.batch_stride) % 4 ==
             0;
}

MatrixView Pack(const Planner& planner, const MatrixView& operand,
                Index tile_rows, Index tile_k, Index batch_count) {
  if (IsPacked(planner, operand, tile_rows, tile_k)) return operand;
  const MatrixView packed =
      planner.ScratchMatrix(operand.type, RoundUp(operand.rows, tile_rows),
                            RoundUp(operand.columns, tile_k), batch_count);
  AppendCopy(planner, operand, packed, 1.0, batch_count);
  return StandInFor(operand, packed);
}

}  // namespace

struct TiledGemm {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kIndirect,
                                                  kCost.rate, /*number=*/0};

  // From the work-group's sides, a work-item's rows and columns, and tile_k.
  static TiledGemm Of(const std::vector<Index>& v, DataType type, bool stages) {
    const Index widest = 16 / type.value_bytes();
    return {v[0] * v[2],
            v[1] * v[3],
            v[4],
            v[0],
            v[1],
            std::min(v[2], widest),
            std::min(v[3], widest),
            stages,
            stages};
  }

  static std::vector<TiledGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    // It cannot keep up with a CPU's vectors, or with matrix instructions.
    if (device.is_cpu && level == FallbackLevel::kFastest) return {};
    for (const MatrixInstruction& instruction : device.matrix_instructions) {
      if (instruction.input == type->name) return {};
    }
    // The accumulators take half of the registers, and less on a small device.
    const Index side = GroupSide(device);
    const Index count =
        device.register_bytes / (side == 16 ? 2 : 4) / type.value_bytes();
    const Index rows = FloorPowerOfTwo(std::sqrt(count)),
                columns = count / rows;
    const bool stages = 8 * side * (rows + columns) * type.value_bytes() <=
                        device.local_memory_bytes;
    return {Of({side, side, rows, columns, 8}, type, stages)};
  }

  static std::vector<Space<TiledGemm>> Spaces(const GemmTarget& target) {
    const Axes for_cpu = {{4}, {4}, {4, 8}, {4, 8}, {8}};
    const Axes for_gpu = {
        {8, 16, 32}, {8, 16, 32}, {2, 4, 8, 16}, {2, 4, 8, 16}, {8, 16, 32}};
    const Axes& staged = target.device.is_cpu ? for_cpu : for_gpu;
    // For devices whose caches are as fast as their local memory.
    Axes unstaged = staged;
    unstaged.back() = {4};
    const DataType type = target.type;
    return {{staged, [type](const auto& v) { return Of(v, type, true); }},
            {unstaged, [type](const auto& v) { return Of(v, type, false); }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_m", &tile_m},     {"tile_n", &tile_n},
            {"tile_k", &tile_k},     {"group_m", &group_m},
            {"group_n", &group_n},   {"vector_m", &vector_m},
            {"vector_n", &vector_n}, {"stages_a", &stages_a},
            {"stages_b", &stages_b}};
  }

  void Check(ParameterRules& rules) const {
    rules.GroupFits({group_m, group_n});
    rules.Divides({group_m, vector_m}, tile_m);
    rules.Divides({group_n, vector_n}, tile_n);
    // They are unrolled, and with more compilers take minutes.
    rules.AtMost({"a work-item's share of the tile",
                  tile_m * tile_n / (group_m * group_n)},
                 256);
    rules.LocalMemoryFits(rules.type.BytesOf(Staged()));
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (problem.alpha.Is(0)) return kNever;
    const auto packing = [&](const MatrixView& operand, Index tile_rows) {
      return IsPacked(planner, operand, tile_rows, tile_k)
                 ? 0
                 : CopySeconds(planner, operand,
                               problem.DistinctEntries(operand),
                               operand.type.bytes());
    };
    return packing(problem.a, tile_m) +
           packing(problem.b.Transposed(), tile_n) +
           TaskSeconds(planner, problem, TilingOf(planner, problem), kCost);
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem);
    ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
      chunk.a = Pack(planner, chunk.a, tile_m, tile_k,
                     chunk.DistinctEntries(chunk.a));
      chunk.b = Pack(planner, chunk.b.Transposed(), tile_n, tile_k,
                     chunk.DistinctEntries(chunk.b))
                    .Transposed();
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(Program(planner, chunk), "GemmTiled",
                      launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    if (Seconds(planner, square) != kNever) Append(planner, square);
  }

  // The elements in local memory.
  Index Staged() const {
    return tile_k * (stages_a * tile_m + stages_b * tile_n);
  }

  Tiling TilingOf(const Planner& planner, const GemmProblem& problem) const {
    return {tile_m,
            tile_n,
            tile_k,
            group_m * group_n,
            planner.device.compute_units,
            /*min_split_k=*/256,
            problem.a.type.bytes()};
  }

  ProgramKey Program(const Planner& planner, const GemmProblem& problem) const {
    // Narrow types are staged as floats, for which a set that was made for
    // CLBlast may leave no room.
    const Index bytes = Staged() * problem.a.type.value_bytes();
    const Index room = planner.device.local_memory_bytes - 64;
    return kTiled.Key(problem.types(), tile_m, tile_n, group_m, group_n,
                      vector_m, vector_n, tile_k,
                      planner.device.is_cpu ? 1 : std::min<Index>(tile_k, 16),
                      bytes <= room ? stages_a : 0,
                      bytes <= room ? stages_b : 0, 2 * bytes <= room ? 2 : 1);
  }

  Index tile_m, tile_n, tile_k;
  Index group_m, group_n;
  Index vector_m, vector_n;
  Index stages_a, stages_b;  // 1 to share the operand through local memory.
};

template const GemmVariant& VariantOf<TiledGemm>();

}  // namespace clblast::internal
