// The variant for tiny matrices and their batches, which would leave a tile
// nearly empty: a work-item for each element of C.

#include <algorithm>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/portable/dots.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kDots(kDotsCl, "WORK_ITEMS");

constexpr TileCost kCost = {&Figures::vector_mflops, /*load=*/4.5,
                            /*extra_steps=*/45, /*start_stalls=*/0,
                            /*stalls=*/0.7};

// The kernel waits for this many terms at a time.
constexpr Index kBurst = 4;

}  // namespace

struct DotsGemm : WithoutParameters<DotsGemm> {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kDirect,
                                                  kCost.rate};

  static std::vector<DotsGemm> Defaults(const GemmTarget&) { return {{}}; }

  // Here a task is one element.
  static Tiling TilingOf(const GemmProblem& problem) {
    return {1, 1, kBurst, /*group_size=*/1, /*tasks_to_fill=*/1, problem.k()};
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    // Where both C and k are larger, a tile reuses what it loads. And one long
    // chain of additions would lose accuracy.
    const double size = 1.0 * problem.m() * problem.n();
    if (!problem.HasGeneralOperands() ||
        problem.k() > (size <= 64 ? 1024 : 16)) {
      return kNever;
    }
    if (!planner.device.is_cpu) {
      // Tiles skip what a triangle lacks, and these work-items do not.
      if (size > 64 && problem.IsUneven()) return kNever;
      return TaskSeconds(planner, problem, TilingOf(problem), kCost);
    }
    // In cycles: a CPU runs these work-items one at a time.
    constexpr double kPerElement = 12, kPerTerm = 4;
    const double cycles = kPerElement + kPerTerm * RoundUp(problem.k(), kBurst);
    return planner.figures().LaunchSeconds() +
           planner.CpuSeconds(
               problem.a.type,
               size * problem.batch_count * cycles / problem.a.type.parts());
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Index group_size =
        FloorPowerOfTwo(std::min<Index>(64, planner.device.max_group_size));
    const Tiling tiling = TilingOf(problem);
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(kDots.Key(problem.types(), group_size), "GemmDots",
                      {CeilDiv(launcher.tasks(), group_size), group_size});
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    Append(planner, square);
  }
};

template const GemmVariant& VariantOf<DotsGemm>();

}  // namespace clblast::internal
