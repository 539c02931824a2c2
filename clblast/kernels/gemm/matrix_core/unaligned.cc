// Matrix instructions for operands of 16 bits whose lines start anywhere. It
// reads them in place, where aligned copies would cost more than the product.

#include <vector>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/in_place.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/matrix_core/instructions.h"

namespace clblast::internal {
namespace {

constexpr TileCost kCost = {kMatrixRate, /*load=*/240, /*extra_steps=*/45,
                            /*start_stalls=*/2, /*stalls=*/0.9};

// The tiles below have four sub-groups of this size, and need many registers.
constexpr Index kLanes = 32;
// A third stage would wait in the same registers as the second.
constexpr Index kStages = 2;

}  // namespace

struct MmaUnalignedGemm : WithoutParameters<MmaUnalignedGemm> {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kIndirect,
                                                  kCost.rate};

  static std::vector<MmaUnalignedGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    const Instruction* instruction = InstructionFor(device, type);
    if (instruction == nullptr || type.bytes() != 2 ||
        instruction->sub_group_size != kLanes || device.register_bytes < kKiB ||
        device.max_group_size < 4 * kLanes) {
      return {};
    }
    // With few steps at a time, the large tile leaves room for a third task.
    return {{{}, 128, 64, 16, 2, 2},
            {{}, 64, 64, 32, 2, 2},
            {{}, 64, 32, 64, 2, 2},
            {{}, 32, 64, 64, 1, 4}};
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (!problem.HasGeneralOperands() || problem.k() > kGiB ||
        problem.alpha.Is(0)) {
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
                           sub_groups_n, kStages, IsAlongK(chunk.a),
                           IsAlongK(chunk.b.Transposed()), /*unaligned=*/true);
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmMma", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    ForEachLayout(square, [&](const GemmProblem& p) { Append(planner, p); });
  }

  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    // Several work-groups on a unit hide each other's loads.
    return SplitIfItPays(
        planner, problem,
        {tile_m, tile_n, tile_k, sub_groups_m * sub_groups_n * kLanes,
         6 * planner.device.compute_units, /*min_split_k=*/256},
        kCost);
  }

  Index tile_m, tile_n, tile_k;
  Index sub_groups_m, sub_groups_n;
};

template const GemmVariant& VariantOf<MmaUnalignedGemm>();

}  // namespace clblast::internal
