// The CPU's variant for large products: a few large tasks, each of which packs
// for itself.

#include <algorithm>
#include <cmath>

#include "clblast/kernels/gemm/cpu/packed.cl.h"
#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"

namespace clblast::internal {
namespace {

constexpr Source kPacked(kPackedCl, "TILE_M", "TILE_N", "TILE_K", "LANES",
                         "ROW_PANELS", "COLUMN_PANELS", "CARRIED_PANELS");

constexpr Index kStripColumns = 48;
// The stack that a task's accumulators may take, from one layer to the next.
constexpr Index kCarriedBytes = kMiB;
// Packing an element takes about as long as this many multiply-adds.
constexpr double kPackingCost = 16;

}  // namespace

struct CpuPackedGemm {
  static constexpr GemmVariant::Traits kTraits = {
      GemmVariant::Role::kIndirect, &Figures::vector_mflops, /*number=*/1};

  static std::vector<CpuPackedGemm> Defaults(const GemmTarget& target) {
    const auto& [device, type, level] = target;
    if (!device.is_cpu || level != FallbackLevel::kFastest) return {};
    const Index lanes = NativeLanes(device, type);
    // Shallower panels let a small second-level cache, after which drivers size
    // local memory, hold enough of A's rows to pay for packing B.
    const Index shallow_from = device.local_memory_bytes < kMiB ? 8 : 16;
    return {{TileVectors(device, type) * lanes, 6,
             type.value_bytes() >= shallow_from ? 128 : 256, lanes}};
  }

  static std::vector<Space<CpuPackedGemm>> Spaces(const GemmTarget& target) {
    // The vectors and the columns of accumulators, and tile_k.
    return {{{{1, 2, 3, 4}, {2, 4, 6, 8, 12}, {64, 128, 192, 256, 384, 512}},
             [lanes = NativeLanes(target.device, target.type)](const auto& v) {
               return CpuPackedGemm{v[0] * lanes, v[1], v[2], lanes};
             }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_m", &tile_m},
            {"tile_n", &tile_n},
            {"tile_k", &tile_k},
            {"vector_m", &vector_m}};
  }

  void Check(ParameterRules& rules) const {
    rules.Require(rules.device.is_cpu, "this variant is for CPU devices");
    rules.Divides(vector_m, tile_m);
    rules.Divides(vector_m, tile_k);
    rules.AtMost(tile_m, 8 * vector_m);
    rules.AtMost(tile_n, 32);
    rules.AtMost({tile_m, tile_k}, 32 * kKiB);
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    // In cycles, beside half of one for each vector's multiply-add.
    constexpr double kPerEntry = 350, kPerTile = 100, kPerPacked = 1,
                     kPerStored = 3;
    const double m = problem.m(), n = problem.n(), k = problem.k();
    const double vectors = CeilDiv(problem.m(), vector_m);
    const double tiles = std::ceil(m / tile_m) * std::ceil(n / tile_n);
    const double moving = (m + n) * k * kPerPacked + vectors * n * kPerStored;
    const double cycles =
        (kPerEntry + tiles * kPerTile + moving) / problem.a.type.parts() +
        vectors * RoundUp(problem.n(), tile_n) * k / 2;
    return planner.figures().LaunchSeconds() +
           planner.CpuSeconds(problem.a.type, cycles * problem.batch_count);
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const DataType type = problem.a.type;
    // Writing C and packing B cost about as much as a few more terms and rows.
    const double vectors = CeilDiv(problem.m(), vector_m) + 1;
    const double cycles = vectors * problem.n() * (problem.k() + 4) *
                          problem.batch_count * type.parts() * type.parts() / 2;
    const Tiling tiling = TilingOf(planner, problem, planner.CoresFor(cycles));
    const ProgramKey program =
        kPacked.Key(problem.types(), tile_m, tile_n, tile_k, vector_m,
                    RowPanels(planner, type), CeilDiv(kStripColumns, tile_n),
                    CarriedPanels(planner, type));
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmCpu",
                      TaskQueue(planner, launcher.tasks(), cycles));
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    Append(planner, square);
  }

  // The most panels of A, and of B, in a block that is more than tile_k deep.
  Index RowPanels(const Planner& planner, DataType type) const {
    const Index rows =
        planner.device.CachedOperandBytes() / (tile_k * type.value_bytes());
    return std::max<Index>(1, std::min<Index>(1024, rows) / tile_m);
  }
  Index CarriedPanels(const Planner& planner, DataType type) const {
    return kCarriedBytes / (RowPanels(planner, type) *
                            (tile_m * tile_n * type.parts() + vector_m) *
                            type.value_bytes() / type.parts());
  }

  Tiling TilingOf(const Planner& planner, const GemmProblem& problem,
                  Index cores) const {
    const Index m = problem.m(), n = problem.n(), k = problem.k();
    // Smaller tasks even out a triangle, and a deep product's splits cost
    // little.
    const Index tasks = TaskQueue::TasksFor(cores),
                small_tasks = TaskQueue::SmallTasksFor(cores);
    const bool is_deep = k / 8 >= std::max({m, n, tile_k * cores});
    // Their sums must stay small beside what they read.
    const Index splits =
        std::clamp(k / (16 * std::min(m, n)), cores, small_tasks);
    Tiling tiling = {tile_m,
                     tile_n,
                     tile_k,
                     /*group_size=*/1,
                     is_deep ? splits : 1,
                     /*min_split_k=*/tile_k};
    ChooseBlocks(planner, problem,
                 is_deep              ? 1
                 : problem.IsUneven() ? small_tasks
                                      : tasks,
                 tiling);
    return tiling;
  }

  // The blocks of C with which `workers` finish soonest, counting what each
  // block must pack.
  void ChooseBlocks(const Planner& planner, const GemmProblem& problem,
                    Index workers, Tiling& tiling) const {
    const Index row_panels = CeilDiv(problem.m(), tile_m);
    const Index column_panels = CeilDiv(problem.n(), tile_n);
    // Shallow panels leave room for more, and so for longer runs down C.
    const Index depth = RoundUp(std::min(problem.k(), tile_k), vector_m);
    const Index min_row_blocks = CeilDiv(
        row_panels, RowPanels(planner, problem.a.type) * tile_k / depth);
    const Index min_column_blocks =
        problem.k() > tile_k
            ? CeilDiv(column_panels, CarriedPanels(planner, problem.a.type))
            : 1;
    double best = kNever;
    for (Index row_blocks = min_row_blocks;
         row_blocks <= std::min(row_panels, min_row_blocks + workers);
         ++row_blocks) {
      const Index per_column = row_blocks * problem.batch_count;
      const Index waves = CeilDiv(per_column * min_column_blocks, workers);
      const Index column_blocks =
          std::min(column_panels, waves * workers / per_column);
      const double rows = CeilDiv(row_panels, row_blocks) * tile_m;
      const double columns = CeilDiv(column_panels, column_blocks) * tile_n;
      const double time =
          waves * (rows * columns + kPackingCost * (rows + columns));
      if (time >= best) continue;
      best = time;
      tiling.tile_m = rows;
      tiling.tile_n = columns;
    }
  }

  Index tile_m, tile_n, tile_k;  // Of the microkernel.
  Index vector_m;
};

template const GemmVariant& VariantOf<CpuPackedGemm>();

}  // namespace clblast::internal
