// The variant for matrix instructions that one sub-group issues.

#include <algorithm>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/matrix_core/instructions.h"

namespace clblast::internal {

struct MmaGemm {
  static constexpr GemmVariant::Traits kTraits = {
      GemmVariant::Role::kIndirect, kMatrixRate, /*number=*/3,
      /*decodes=*/false, /*sums_integers=*/true};

  static std::vector<MmaGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    const Instruction* instruction = InstructionFor(device, type);
    if (instruction == nullptr) return {};
    const Index packing = type == kInt8 ? 2 : 1;
    std::vector<MmaGemm> all;
    for (const auto& [m, n, k, across_m, across_n, most] : instruction->tiles) {
      if (m == 0) break;
      MmaGemm own = {m, n, k * packing, across_m, across_n, 1};
      own.stages = std::min(most, RoomFor(device, *instruction) /
                                      own.StagedBytes(type, *instruction));
      if (own.stages >= 2 &&
          own.GroupSize(*instruction) <= device.max_group_size) {
        all.push_back(own);
      }
    }
    return all;
  }

  static Index RoomFor(const DeviceInfo& device,
                       const Instruction& instruction) {
    return std::max(instruction.local_memory_bytes, device.local_memory_bytes);
  }

  static std::vector<Space<MmaGemm>> Spaces(const GemmTarget&) {
    return {{{{64, 128}, {64, 128}, {16, 32}, {2, 4}, {2, 4}, {2, 3, 4}},
             [](const auto& v) {
               return MmaGemm{v[0], v[1], v[2], v[3], v[4], v[5]};
             }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_m", &tile_m},
            {"tile_n", &tile_n},
            {"tile_k", &tile_k},
            {"sub_groups_m", &sub_groups_m},
            {"sub_groups_n", &sub_groups_n},
            {"stages", &stages}};
  }

  void Check(ParameterRules& rules) const {
    const DataType type = rules.type;
    const Instruction* instruction = InstructionFor(rules.device, type);
    rules.Require(instruction != nullptr,
                  "the device has no matrix instruction for this precision");
    if (instruction == nullptr) return;
    const Index group_size = GroupSize(*instruction);
    rules.AtMost({"the work-group's size", group_size}, 256);
    rules.Require(
        IsPowerOfTwo(tile_m * tile_n * tile_k * group_size),
        "the sides of the tile and of the work-group must be powers of two");
    rules.Divides({instruction->m, sub_groups_m}, tile_m);
    rules.Divides({16, sub_groups_n}, tile_n);
    rules.Divides(instruction->k, tile_k);
    rules.AtMost(
        {"a work-item's share of the tile", tile_m * tile_n / group_size},
        std::max<Index>(256, rules.device.register_bytes / 2) /
            type.value_bytes());
    // The work-group copies whole lines of a stage, in whole passes.
    const Index pass = group_size * (type.bytes() < 8 ? 16 / type.bytes() : 1);
    rules.Require(std::max({tile_m, tile_n, tile_k}) <= pass &&
                      pass <= std::min(tile_m, tile_n) * tile_k,
                  "the work-group is too large or too small for the tile");
    rules.Require(stages >= 2, "there must be two stages or more");
    rules.AtMost(stages, 8);
    rules.AtMost(
        {"the local memory of the stages", StagedBytes(type, *instruction)},
        RoomFor(rules.device, *instruction));
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    const Instruction* instruction =
        InstructionFor(planner.device, problem.a.type);
    if (instruction == nullptr || (kTraits.SplitsFloats(problem.a.type) &&
                                   problem.k() < kMinDepthToSplitFloats)) {
      return kNever;
    }
    return TilingOf(planner, problem, *instruction).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Instruction& instruction =
        *InstructionFor(planner.device, problem.a.type);
    const Tiling tiling = TilingOf(planner, problem, instruction).tiling;
    ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
      chunk = WithReadableOperands(planner, chunk);
      const ProgramKey program = instruction.source.Key(
          chunk.types(), tile_m, tile_n, tile_k, sub_groups_m, sub_groups_n,
          stages, IsAlongK(chunk.a), IsAlongK(chunk.b.Transposed()),
          /*alignment=*/16);
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmMma", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    ForEachLayout(square, [&](const GemmProblem& p) { Append(planner, p); });
  }

  Index GroupSize(const Instruction& instruction) const {
    return sub_groups_m * sub_groups_n * instruction.sub_group_size;
  }

  Index StagedBytes(DataType type, const Instruction& instruction) const {
    return type.BytesOf(stages * (tile_m + tile_n) *
                        (tile_k + instruction.padding));
  }

  TimedTiling TilingOf(const Planner& planner, const GemmProblem& problem,
                       const Instruction& instruction) const {
    TileCost cost = instruction.cost;
    // Alone on its compute unit, a task's start and end overlap nothing.
    if (instruction.local_memory_bytes > 0 &&
        2 * StagedBytes(problem.a.type, instruction) >
            instruction.local_memory_bytes) {
      cost.extra_steps *= 3;
    }
    // So narrow a tile cannot hide a second reading of A.
    if (tile_n <= 16 && problem.n() > tile_n) cost.load *= 2;
    return PlanInPlace(
        planner, problem,
        {tile_m, tile_n, tile_k, GroupSize(instruction),
         planner.device.compute_units * instruction.tasks_per_unit,
         instruction.min_split_k},
        cost);
  }

  Index tile_m, tile_n, tile_k;
  Index sub_groups_m, sub_groups_n;
  Index stages;  // Of tile_k steps each, on their way to local memory.
};

template const GemmVariant& VariantOf<MmaGemm>();

}  // namespace clblast::internal
