// Matrix instructions for a large A of another type than B's 16 bits, such as
// quantised weights and a few tokens. A is decoded on its way to registers.

#include <algorithm>
#include <vector>

#include "clblast/kernels/gemm/decoding.h"
#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/matrix_core/instructions.h"

namespace clblast::internal {
namespace {

constexpr TileCost kCost = {kMatrixRate, /*load=*/78, /*extra_steps=*/132,
                            /*start_stalls=*/4, /*stalls=*/1};

constexpr Index kStages = 2;
// The most that a row of A takes of a stage, and what a column of B adds.
constexpr Index kLineBytes = 240, kPaddingBytes = 16;
// A GPU that has wgmma grants more local memory than it reports. With this
// much, several work-groups still share a compute unit.
constexpr Index kHopperRoom = 80 * kKiB;

}  // namespace

struct MmaSkinnyGemm : WithoutParameters<MmaSkinnyGemm> {
  static constexpr GemmVariant::Traits kTraits = DecodingTraits(kCost.rate);

  static std::vector<MmaSkinnyGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    const Instruction* instruction = InstructionFor(device, type);
    if (instruction == nullptr || type.bytes() != 2) return {};
    const Index room = device.Has("wgmma", type->name)
                           ? kHopperRoom
                           : device.local_memory_bytes;
    const Index lanes = instruction->sub_group_size;
    std::vector<MmaSkinnyGemm> all;
    for (const Index columns : {16, device.register_bytes < kKiB ? 32 : 64}) {
      // More rows share the staging of the columns.
      for (const Index rows : {128, 64}) {
        const Index sub_groups = rows / std::min(instruction->m, lanes);
        const Index stage_bytes =
            rows * kLineBytes +
            columns * (type.BytesOf(kLongestBlock) + kPaddingBytes);
        if (sub_groups * lanes > device.max_group_size ||
            kStages * stage_bytes > room) {
          continue;
        }
        all.push_back({{}, type, rows, columns, sub_groups});
        break;
      }
    }
    return all;
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (!CanDecodeTo(type, problem) || !problem.b.HasLeadingDimension() ||
        !IsAlongK(problem.b.Transposed())) {
      return kNever;
    }
    return TilingOf(planner, problem).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem).tiling;
    ForEachChunk(planner, problem, tiling, [&](GemmProblem chunk) {
      chunk = WithReadableOperands(planner, chunk);
      const ProgramKey program =
          InstructionFor(planner.device, type)
              ->source.Key(DecodingTypes(chunk), tile_m, tile_n, kLongestBlock,
                           sub_groups_m, 1, kStages, true,
                           IsAlongK(chunk.b.Transposed()), /*alignment=*/16);
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmMma", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    ForEachLayout(square, [&](const GemmProblem& problem) {
      if (Seconds(planner, problem) != kNever) Append(planner, problem);
    });
  }

  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    const Index lanes = InstructionFor(planner.device, type)->sub_group_size;
    // Several work-groups on a unit hide each other's loads.
    return PlanInPlace(planner, problem,
                       {tile_m, tile_n, kLongestBlock, sub_groups_m * lanes,
                        6 * planner.device.compute_units, /*min_split_k=*/1024},
                       kCost);
  }

  DataType type;  // B's.
  Index tile_m, tile_n;
  Index sub_groups_m;
};

template const GemmVariant& VariantOf<MmaSkinnyGemm>();

}  // namespace clblast::internal
