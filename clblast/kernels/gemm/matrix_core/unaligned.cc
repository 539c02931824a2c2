// Matrix instructions for operands of 16 bits whose lines do not start at
// multiples of 16 bytes. It reads them in place, where aligned copies would
// cost more than the product: by words if every line starts at one, and
// otherwise through registers, which shift them.

#include <algorithm>
#include <vector>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/matrix_core/instructions.h"

namespace clblast::internal {
namespace {

constexpr TileCost kShiftedCost = {kMatrixRate, /*load=*/240,
                                   /*extra_steps=*/45, /*start_stalls=*/2,
                                   /*stalls=*/0.9};
constexpr TileCost kWordsCost = {kMatrixRate, /*load=*/170, /*extra_steps=*/60,
                                 /*start_stalls=*/1, /*stalls=*/0.15};

// The largest tile is alone on its compute unit, so nothing overlaps its start
// and end.
constexpr double kAloneFactor = 2.5;

// The tiles below have sub-groups of this size, and need many registers.
constexpr Index kLanes = 32;

// What the start of each line is a multiple of, in bytes.
constexpr Index kAnywhere = 2, kAtWords = 4;

bool StartsAtWordsOnly(const GemmProblem& problem) {
  Index bits = 0;
  for (const MatrixView& operand : {problem.a, problem.b.Transposed()}) {
    if (operand.batch_table != kNoTable) return false;
    bits |= operand.offset | operand.batch_stride |
            (IsAlongK(operand) ? operand.row_stride : operand.column_stride);
  }
  return bits % 2 == 0 && bits % 8 != 0;
}

}  // namespace

struct MmaUnalignedGemm : WithoutParameters<MmaUnalignedGemm> {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kIndirect,
                                                  kMatrixRate};

  static std::vector<MmaUnalignedGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    const Instruction* instruction = InstructionFor(device, type);
    if (instruction == nullptr || type.bytes() != 2 ||
        instruction->sub_group_size != kLanes || device.register_bytes < kKiB ||
        device.max_group_size < 8 * kLanes) {
      return {};
    }
    // With few steps at a time, the large tile leaves room for a third task. A
    // third stage would wait in the same registers as the second.
    std::vector<MmaUnalignedGemm> all = {{{}, 128, 64, 16, 2, 2, 2, kAnywhere},
                                         {{}, 64, 64, 32, 2, 2, 2, kAnywhere},
                                         {{}, 64, 32, 64, 2, 2, 2, kAnywhere},
                                         {{}, 32, 64, 64, 1, 4, 2, kAnywhere}};
    if (!instruction->copies_words) return all;
    all.insert(all.end(), {{{}, 128, 128, 32, 2, 4, 3, kAtWords},
                           {{}, 128, 64, 32, 2, 2, 3, kAtWords},
                           {{}, 64, 64, 32, 2, 2, 4, kAtWords},
                           {{}, 128, 32, 32, 4, 1, 4, kAtWords},
                           {{}, 32, 128, 32, 1, 4, 4, kAtWords}});
    for (MmaUnalignedGemm& own : all) {
      const Index bytes = type.BytesOf((own.tile_m + own.tile_n) * own.tile_k);
      own.stages =
          std::clamp<Index>(device.local_memory_bytes / bytes, 2, own.stages);
    }
    return all;
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (!problem.HasGeneralOperands() || problem.k() > kGiB ||
        problem.alpha.Is(0) ||
        (alignment == kAtWords && !StartsAtWordsOnly(problem))) {
      return kNever;
    }
    return TilingOf(planner, problem).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem).tiling;
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      const ProgramKey program =
          InstructionFor(planner.device, chunk.a.type)
              ->source.Key(chunk.types(), tile_m, tile_n, tile_k, sub_groups_m,
                           sub_groups_n, stages, IsAlongK(chunk.a),
                           IsAlongK(chunk.b.Transposed()), alignment);
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmMma", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    ForEachLayout(square, [&](const GemmProblem& p) { Append(planner, p); });
  }

  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    TileCost cost = alignment == kAtWords ? kWordsCost : kShiftedCost;
    if (sub_groups_m * sub_groups_n > 4) cost.extra_steps *= kAloneFactor;
    // Several work-groups on a unit hide each other's loads.
    return SplitIfItPays(
        planner, problem,
        {tile_m, tile_n, tile_k, sub_groups_m * sub_groups_n * kLanes,
         12 * planner.device.compute_units, /*min_split_k=*/256},
        cost);
  }

  Index tile_m, tile_n, tile_k;
  Index sub_groups_m, sub_groups_n;
  Index stages;
  Index alignment;
};

template const GemmVariant& VariantOf<MmaUnalignedGemm>();

}  // namespace clblast::internal
