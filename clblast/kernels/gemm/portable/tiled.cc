// The portable variant for large and middling products. Its main tile packs the
// operands that need it. Smaller tiles read general operands where they are.

#include <algorithm>
#include <cmath>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/portable/tiled.cl.h"
#include "clblast/kernels/gemm/portable/tiled_in_place.cl.h"
#include "clblast/kernels/pack/copy.h"
#include "clblast/kernels/product/tile.h"

namespace clblast::internal {
namespace {

// A source that includes tiled_loop.cl.
constexpr auto LoopSource(ClFile file) {
  return Source(file, "TILE_M", "TILE_N", "GROUP_M", "GROUP_N", "VECTOR_M",
                "VECTOR_N", "TILE_K", "UNROLLED_K", "STAGE_A", "STAGE_B",
                "BUFFERS");
}

constexpr auto kPacked = LoopSource(kTiledCl);
constexpr auto kInPlace = LoopSource(kTiledInPlaceCl);

constexpr Figures::Rate kRate = &Figures::vector_mflops;
constexpr TileCost kPackedCost = {kRate, /*load=*/4, /*extra_steps=*/32,
                                  /*start_stalls=*/4, /*stalls=*/0};
constexpr TileCost kInPlaceCost = {kRate, /*load=*/13, /*extra_steps=*/24,
                                   /*start_stalls=*/2, /*stalls=*/0.7};
// A work-item with so few sums waits for local memory, as if loads cost more.
constexpr Index kFewSums = 16;
constexpr double kLoadWithFewSums = 16;

// The work-group's sides, and a work-item's rows and columns, from the largest
// down.
constexpr Index kInPlaceShapes[][4] = {
    {16, 8, 8, 8}, {16, 16, 8, 4}, {16, 8, 4, 8}, {16, 16, 4, 4}, {8, 8, 4, 4}};
// The same and tile_k, for floats with few rows or columns.
constexpr Index kSkinnyShapes[][5] = {
    {16, 4, 4, 8, 16}, {8, 8, 4, 8, 16}, {16, 4, 4, 4, 32}, {4, 16, 4, 4, 32}};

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

}  // namespace

struct TiledGemm {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kIndirect,
                                                  kRate, /*number=*/0};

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
    // The accumulators take half of the registers. They take less on a small
    // device, and where so few values fit that the operands need the room.
    const Index side = GroupSide(device);
    const Index values = device.register_bytes / type.value_bytes();
    const Index count = values / (side == 16 && values > 16 ? 2 : 4);
    const Index rows = FloorPowerOfTwo(std::sqrt(count)),
                columns = count / rows;
    const bool stages = device.has_fast_local_memory &&
                        8 * side * (rows + columns) * type.value_bytes() <=
                            device.local_memory_bytes;
    std::vector<TiledGemm> all = {
        Of({side, side, rows, columns, stages ? 8 : 4}, type, stages)};
    if (!stages || device.is_cpu) return all;
    AddInPlace(device, type, all);
    if (type == kSingle && device.register_bytes >= kKiB && side == 16) {
      AddSkinny(type, all);
    }
    return all;
  }

  // The two largest tiles that leave registers for their operands' addresses,
  // and local memory for another work-group.
  static void AddInPlace(const DeviceInfo& device, DataType type,
                         std::vector<TiledGemm>& all) {
    const Index bytes = type.value_bytes();
    Index last_area = kUnbounded;
    for (const auto& [m, n, rows, columns] : kInPlaceShapes) {
      TiledGemm own =
          Of({m, n, rows, columns, bytes == 4 ? 16 : 8}, type, /*stages=*/true);
      own.reads_in_place = true;
      const Index area = own.tile_m * own.tile_n;
      if (all.size() < 3 && area < last_area &&
          m * n <= device.max_group_size &&
          rows * columns * bytes <= device.register_bytes / 4 &&
          2 * own.StagedBytes(type) <= LocalRoom(device)) {
        all.push_back(own);
        last_area = area;
      }
    }
  }

  // Their work-items have many loads in flight, and so need many registers.
  static void AddSkinny(DataType type, std::vector<TiledGemm>& all) {
    for (const auto& [m, n, rows, columns, depth] : kSkinnyShapes) {
      all.push_back(Of({m, n, rows, columns, depth}, type, /*stages=*/true));
      all.back().reads_in_place = true;
    }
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
    if (problem.alpha.Is(0) || (reads_in_place && !problem.HasShortStrides())) {
      return kNever;
    }
    const auto packing = [&](const MatrixView& operand, Index tile_rows) {
      return !NeedsPacking(planner, operand, tile_rows)
                 ? 0
                 : CopySeconds(planner, operand,
                               problem.DistinctEntries(operand),
                               operand.type.bytes());
    };
    return packing(problem.a, tile_m) +
           packing(problem.b.Transposed(), tile_n) +
           TilingOf(planner, problem).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem).tiling;
    ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
      chunk.a = Pack(planner, chunk.a, tile_m, chunk.DistinctEntries(chunk.a));
      chunk.b = Pack(planner, chunk.b.Transposed(), tile_n,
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

  bool NeedsPacking(const Planner& planner, const MatrixView& operand,
                    Index tile_rows) const {
    return reads_in_place ? !operand.structure.IsGeneral()
                          : !IsPacked(planner, operand, tile_rows, tile_k);
  }

  MatrixView Pack(const Planner& planner, const MatrixView& operand,
                  Index tile_rows, Index batch_count) const {
    if (!NeedsPacking(planner, operand, tile_rows)) return operand;
    const MatrixView packed =
        planner.ScratchMatrix(operand.type, RoundUp(operand.rows, tile_rows),
                              RoundUp(operand.columns, tile_k), batch_count);
    AppendCopy(planner, operand, packed, 1.0, batch_count);
    return StandInFor(operand, packed);
  }

  // The elements in local memory.
  Index Staged() const {
    return tile_k * (stages_a * tile_m + stages_b * tile_n);
  }

  Index StagedBytes(DataType type) const {
    const Index padding = reads_in_place ? 2 * tile_k * 4 / type.parts() : 0;
    return (Staged() + padding) * type.value_bytes();
  }

  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    const Index units = planner.device.compute_units;
    Tiling tiling = {tile_m,
                     tile_n,
                     tile_k,
                     group_m * group_n,
                     units,
                     /*min_split_k=*/256,
                     problem.a.type.bytes()};
    if (!reads_in_place) {
      TileCost cost = kPackedCost;
      // It stores twice as slowly if C's columns are not aligned.
      if (problem.c.type.BytesOf(problem.c.column_stride) % 16 != 0) {
        cost.extra_steps *= 2;
      }
      return {tiling, TaskSeconds(planner, problem, tiling, cost)};
    }
    // Split-K also evens out the last of a few waves.
    tiling.tasks_to_fill = 12 * units;
    tiling.min_split_k = 128;
    if (problem.HasGeneralOperands()) tiling.packed_bytes = 0;
    TileCost cost = kInPlaceCost;
    if (problem.a.type == kSingle &&
        tile_m * tile_n <= kFewSums * tiling.group_size) {
      cost.load = kLoadWithFewSums;
    }
    return SplitIfItPays(planner, problem, tiling, cost.In(problem.a.type));
  }

  // Compilers load far ahead in an unrolled loop, which takes registers.
  Index UnrolledSteps(const DeviceInfo& device, DataType type) const {
    if (device.is_cpu) return 1;
    const bool has_few = type.is_double() && device.register_bytes < 512;
    return std::min<Index>(tile_k, has_few ? 2 : 16);
  }

  ProgramKey Program(const Planner& planner, const GemmProblem& problem) const {
    // Narrow types are staged as floats, for which a set that was made for
    // CLBlast may leave no room.
    const Index bytes = StagedBytes(problem.a.type);
    const Index room = planner.device.local_memory_bytes - 64;
    return (reads_in_place ? kInPlace : kPacked)
        .Key(problem.types(), tile_m, tile_n, group_m, group_n, vector_m,
             vector_n, tile_k, UnrolledSteps(planner.device, problem.a.type),
             bytes <= room ? stages_a : 0, bytes <= room ? stages_b : 0,
             2 * bytes <= room ? 2 : 1);
  }

  Index tile_m, tile_n, tile_k;
  Index group_m, group_n;
  Index vector_m, vector_n;
  Index stages_a, stages_b;     // 1 to share the operand through local memory.
  bool reads_in_place = false;  // It is not tuned.
};

template const GemmVariant& VariantOf<TiledGemm>();

}  // namespace clblast::internal
