// The portable variant for a large A of any type and a few columns, such as a
// language model's weights and tokens.

#include <algorithm>

#include "clblast/kernels/gemm/decoding.h"
#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/portable/skinny.cl.h"
#include "clblast/kernels/product/tile.h"

namespace clblast::internal {
namespace {

constexpr Source kSkinny(kSkinnyCl, "WORK_ITEMS", "K_LANES", "ITEM_ROWS",
                         "COLUMNS", "STAGE_DEPTH");

constexpr TileCost kCost = {&Figures::vector_mflops, /*load=*/2,
                            /*extra_steps=*/256, /*start_stalls=*/4,
                            /*stalls=*/2};
// In multiply-adds, for each weight. More columns take more registers, and so
// leave fewer work-items to hide the loads.
constexpr double kBlockLoad = 3, kUnalignedLoad = 4, kLoadPerColumn = 1;
// Unaligned lines take so many registers that little hides their loads.
constexpr double kUnalignedStalls = 6;

constexpr Index kRunLength = 16, kStagedRunBytes = 80;
constexpr Index kGroupSize = 128, kMinLanes = 8;
// Each count is a program.
constexpr Index kColumnCounts[] = {1, 4, 8};

struct Shape {
  Index item_rows, columns, depth;
};

}  // namespace

struct SkinnyGemm : WithoutParameters<SkinnyGemm> {
  static constexpr GemmVariant::Traits kTraits = DecodingTraits(kCost.rate);

  static std::vector<SkinnyGemm> Defaults(const GemmTarget& target) {
    const DeviceInfo& device = target.device;
    const Index group_size =
        FloorPowerOfTwo(std::min<Index>(kGroupSize, device.max_group_size));
    if (device.is_cpu || !MayDecode(target) || group_size < kMinLanes) {
      return {};
    }
    return {{{},
             group_size,
             device.local_memory_bytes - kKiB,
             device.register_bytes}};
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    if (!CanDecode(problem)) return kNever;
    const Shape shape = ShapeFor(problem);
    return shape.item_rows > 0 ? TilingOf(planner, problem, shape).seconds
                               : kNever;
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    const Shape shape = ShapeFor(problem);
    const Tiling tiling = TilingOf(planner, problem, shape).tiling;
    const ProgramKey program =
        kSkinny.Key(DecodingTypes(problem), group_size, Lanes(shape.columns),
                    shape.item_rows, shape.columns, shape.depth);
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmSkinny", launcher.GroupPerTask());
    });
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    for (const Index columns : kColumnCounts) {
      const GemmProblem problem = FewColumnsOf(square, columns);
      if (Seconds(planner, problem) != kNever) Append(planner, problem);
    }
  }

  // Several columns are worth staging only for more rows.
  Index Lanes(Index columns) const {
    return std::max(group_size / (columns == 1 ? 8 : 16), kMinLanes);
  }

  Index TileRows(Shape shape) const {
    return group_size / Lanes(shape.columns) * shape.item_rows;
  }

  // With as many rows as fit, which may be none.
  Shape ShapeOf(DataType type, Index columns) const {
    const Index runs = type.has_blocks() && columns == 1 ? 2 : 1;
    // A row takes registers for a run, before and after decoding, and its sums.
    Shape shape = {
        std::min<Index>(
            4, FloorPowerOfTwo(register_bytes / (columns == 1 ? 128 : 256))),
        columns,
        std::max(type->block_length, Lanes(columns) * runs * kRunLength)};
    const auto fits = [&] {
      const Index a_bytes = TileRows(shape) * (type.BytesOf(shape.depth) + 16);
      // Its next stage waits in registers.
      return a_bytes <= group_size * register_bytes / 5 &&
             a_bytes + columns * shape.depth / kRunLength * kStagedRunBytes <=
                 local_bytes;
    };
    while (shape.item_rows > 0 && !fits()) shape.item_rows /= 2;
    // Fewer and longer lines are quicker to read, but more of B then waits in
    // registers. Aligned blocks of under five bits a weight lose by that.
    const bool shares_b =
        type.bytes_per_element() < 0.625 && type->block_bytes % 16 == 0;
    if (columns == 1 && shape.item_rows > 1 && !shares_b &&
        register_bytes >= kKiB) {
      const Shape square = shape;
      shape = {square.item_rows / 2, columns, 2 * square.depth};
      if (!fits()) return square;
    }
    return shape;
  }

  // The fewest columns that hold the problem's, or else the most that fit.
  Shape ShapeFor(const GemmProblem& problem) const {
    Shape best = {};
    for (const Index columns : kColumnCounts) {
      if (best.columns >= problem.n()) break;
      const Shape shape = ShapeOf(problem.a.type, columns);
      if (shape.item_rows > 0) best = shape;
    }
    return best;
  }

  TimedTiling TilingOf(const Planner& planner, const GemmProblem& problem,
                       Shape shape) const {
    const MatrixView& a = problem.a;
    TileCost cost = kCost;
    if (a.type.has_blocks()) {
      cost.load = kBlockLoad;
    } else if ((a.offset | a.row_stride | a.batch_stride) * a.type.bytes() %
                   16 !=
               0) {
      cost.load = kUnalignedLoad;
      if (shape.columns > 1) cost.stalls = kUnalignedStalls;
    }
    cost.load += kLoadPerColumn * shape.columns;
    return SplitIfItPays(planner, problem,
                         {TileRows(shape), shape.columns, shape.depth,
                          group_size, 4 * planner.device.compute_units,
                          /*min_split_k=*/1024},
                         cost);
  }

  Index group_size;
  Index local_bytes;
  Index register_bytes;
};

template const GemmVariant& VariantOf<SkinnyGemm>();

}  // namespace clblast::internal
