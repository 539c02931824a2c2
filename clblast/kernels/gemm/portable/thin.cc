// The GPU's variant for a C of very few columns or rows, in floats or doubles.

#include <algorithm>
#include <cmath>
#include <vector>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/portable/thin.cl.h"
#include "clblast/kernels/product/split_k.h"
#include "clblast/kernels/product/tile.h"

namespace clblast::internal {
namespace {

constexpr Source kThin(kThinCl, "WORK_ITEMS", "MAX_ACROSS", "ITEM_ROWS",
                       "LINES", "BURST");

constexpr Index kItemRows = 4;
// Each count is a program.
constexpr Index kLineCounts[] = {2, 4, 8};
// The work-items that share each result, at least and at most.
constexpr Index kMinAlong = 8, kMaxAlong = 128;

// A work-item's load, in multiply-adds, and its start and end, in steps of k.
constexpr double kLoad = 6, kExtraSteps = 4;

}  // namespace

struct ThinGemm : WithoutParameters<ThinGemm> {
  static constexpr GemmVariant::Traits kTraits = {
      GemmVariant::Role::kSpecialist, &Figures::vector_mflops};

  static std::vector<ThinGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    if (device.is_cpu || level == FallbackLevel::kMinimal ||
        (type != kSingle && type != kDouble)) {
      return {};
    }
    std::vector<ThinGemm> all;
    for (const Index lines : kLineCounts) {
      // The sums take a quarter of the registers, and the loads a fifth.
      const Index sum_bytes = type.BytesOf(kItemRows * lines);
      const Index burst =
          device.register_bytes / 5 / type.BytesOf(kItemRows + lines);
      ThinGemm own = {{},
                      lines,
                      device.UsualGroupSize(),
                      FloorPowerOfTwo(std::max<Index>(1, burst))};
      while (own.MaxAcross() > 0 &&
             sum_bytes * (own.group_size + own.MaxAcross()) >
                 LocalRoom(device)) {
        own.group_size /= 2;
      }
      if (4 * sum_bytes <= device.register_bytes && own.MaxAcross() > 0) {
        all.push_back(own);
      }
    }
    return all;
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    // Each count takes what the one before it cannot.
    const Index needed = std::max<Index>(2, std::min(problem.m(), problem.n()));
    if (needed > lines || 2 * needed <= lines || problem.k() > kGiB ||
        !problem.HasGeneralOperands() || !problem.c.structure.IsGeneral() ||
        !problem.HasShortStrides()) {
      return kNever;
    }
    return TilingOf(planner, problem).seconds;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Tiling tiling = TilingOf(planner, problem).tiling;
    const ProgramKey program = kThin.Key(problem.types(), group_size,
                                         MaxAcross(), kItemRows, lines, burst);
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmThin", launcher.GroupPerTask(),
                      Index{problem.IsTall()});
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    GemmProblem thin = square;
    thin.b.columns = thin.c.columns = lines;
    Append(planner, thin);
  }

  // The work-items side by side in a tile's rows. The others stand along k.
  Index MaxAcross() const { return group_size / kMinAlong; }

  // Short tiles fill the device in one launch, and tall ones read faster.
  TimedTiling TilingOf(const Planner& planner,
                       const GemmProblem& problem) const {
    TimedTiling best = {{}, kNever};
    for (Index across = CeilDiv(group_size, kMaxAlong); across <= MaxAcross();
         across *= 2) {
      const Index rows = across * kItemRows;
      for (const Index tasks : {Index{1}, 2 * planner.device.compute_units}) {
        const Tiling tiling = {problem.IsTall() ? rows : lines,
                               problem.IsTall() ? lines : rows,
                               /*tile_k=*/32,
                               group_size,
                               tasks,
                               /*min_split_k=*/512};
        const double seconds = SecondsWith(planner, problem, tiling, across);
        if (seconds < best.seconds) best = {tiling, seconds};
      }
    }
    return best;
  }

  double SecondsWith(const Planner& planner, const GemmProblem& problem,
                     const Tiling& tiling, Index across) const {
    const Figures& figures = planner.figures();
    const auto [splits, depth] = SplitK(planner, problem, tiling);
    const MatrixView large = problem.LargeOperand();
    const double own_lines = std::min(problem.m(), problem.n()),
                 count = problem.batch_count;
    const Index along = group_size / across, rows = across * kItemRows;
    const double waves = std::ceil(count * splits * CeilDiv(large.rows, rows) /
                                   planner.device.compute_units);
    const double loads =
        waves * across * (depth + kExtraSteps * along) * (kItemRows + lines);
    const double results = count * own_lines * large.rows;
    const double reading = std::max(
        loads * kLoad * figures.MultiplyAddSeconds(kTraits.rate, large.type),
        figures.MemorySeconds(large.type.bytes() *
                              (count * large.rows * large.columns + results)));
    // Short runs of neighbours waste some of each access, and each tile reads
    // the small operand again.
    const double waste =
        1.0 / (large.IsColumnMajor() ? across : along) + own_lines / rows;
    return figures.LaunchSeconds() + (1 + waste) * reading +
           figures.LatencySeconds() * depth / (burst * along) +
           (splits == 1 ? 0
                        : SplitKSeconds(planner,
                                        results * splits * large.type.bytes()));
  }

  Index lines;
  Index group_size;
  Index burst;  // The steps of k that a work-item has in flight.
};

template const GemmVariant& VariantOf<ThinGemm>();

}  // namespace clblast::internal
