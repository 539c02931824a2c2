// The portable variant that does not pack, and takes any problem. Its
// parameters give a square tile, from which come the shapes for other kinds of
// problem.

#include <algorithm>

#include "clblast/kernels/gemm/define_variant.h"
#include "clblast/kernels/gemm/launch.h"
#include "clblast/kernels/gemm/portable/direct.cl.h"
#include "clblast/kernels/product/tile.h"

namespace clblast::internal {
namespace {

constexpr auto kDirect = TileSource(kDirectCl);

constexpr TileCost kCost = {&Figures::vector_mflops, /*load=*/22,
                            /*extra_steps=*/10, /*start_stalls=*/0.5,
                            /*stalls=*/1.4};

// Results of a narrow type pass through local memory.
constexpr double kNarrowStoreSteps = 40;

// A second launch costs about as much as this many turns of the main loop.
constexpr Index kMinTurnsToSplit = 8;
// A GPU hides its memory's latency behind this many work-items on a unit.
constexpr Index kWorkItemsPerUnit = 512;

enum class Shape {
  kSquare,  // For many small tiles.
  kDeep,    // For few tiles: the square, with k shared among more work-items.
  kStructured,  // The same, for symmetric and triangular operands.
  kTall,        // For few columns.
  kWide,        // For few rows.
  kLarge,       // For much work: fewer loads for each multiply-add.
};

}  // namespace

struct DirectGemm {
  static constexpr GemmVariant::Traits kTraits = {GemmVariant::Role::kDirect,
                                                  kCost.rate, /*number=*/0};

  // From the work-group's sides, and a work-item's rows.
  static DirectGemm Of(const std::vector<Index>& v, DataType type) {
    const Index widest = 16 / type.value_bytes();
    return {v[0] * v[2], v[0], v[1], std::min(v[2], widest),
            std::clamp<Index>(v[0] * v[2] / v[1], 1, widest)};
  }

  static std::vector<DirectGemm> Defaults(const GemmTarget& target) {
    const Index side = std::min<Index>(8, GroupSide(target.device));
    DirectGemm own =
        Of({side, side, target.type.value_bytes() == 16 ? 2 : 4}, target.type);
    own.max_group_size =
        std::min(own.max_group_size, target.device.max_group_size);
    return {own};
  }

  static std::vector<Space<DirectGemm>> Spaces(const GemmTarget& target) {
    const Axes for_cpu = {{2, 8}, {2, 8}, {4, 8}};
    const Axes for_gpu = {{4, 8, 16, 32}, {4, 8, 16}, {1, 2, 4, 8}};
    return {{target.device.is_cpu ? for_cpu : for_gpu,
             [type = target.type](const auto& v) { return Of(v, type); }}};
  }

  std::vector<Field> Fields() {
    return {{"tile_side", &tile_side},
            {"group_m", &group_m},
            {"group_n", &group_n},
            {"vector_m", &vector_m},
            {"vector_n", &vector_n}};
  }

  void Check(ParameterRules& rules) const {
    rules.GroupFits({group_m, group_n});
    rules.Divides({group_m, vector_m}, tile_side);
    rules.Divides({group_n, vector_n}, tile_side);
    // Both are unrolled, and with more compilers take minutes.
    rules.AtMost({"a work-item's share of the tile", Share()}, 256);
    rules.AtMost({"a work-item's share of the tile's side",
                  tile_side / (group_m * group_n)},
                 4);
    // If it must, the kernel takes 16 bytes along k at a time, and writes one
    // column of each work-item at a time.
    rules.LocalMemoryFits(
        std::max(2 * 16 * (tile_side + 8),
                 tile_side * group_n * rules.type.value_bytes()));
  }

  double Seconds(const Planner& planner, const GemmProblem& problem) const {
    const TileShape tile = TileOf(planner, problem, Choose(planner, problem));
    const DataType type = problem.a.type;
    TileCost cost = kCost.In(type);
    cost.load *= 1.0 * type.bytes() / type.value_bytes();  // If it is narrow.
    if (problem.c.type.is_converted()) cost.extra_steps += kNarrowStoreSteps;
    return TaskSeconds(planner, problem, TilingOf(planner, problem, tile),
                       cost);
  }

  void Append(const Planner& planner, const GemmProblem& problem) const {
    AppendShape(planner, problem, Choose(planner, problem));
  }

  void AppendEvery(const Planner& planner, const GemmProblem& square) const {
    for (const Shape shape : {Shape::kSquare, Shape::kDeep, Shape::kStructured,
                              Shape::kTall, Shape::kWide, Shape::kLarge}) {
      AppendShape(planner, square, shape);
    }
  }

  Index Share() const { return tile_side * tile_side / (group_m * group_n); }

  Shape Choose(const Planner& planner, const GemmProblem& problem) const {
    const Index m = problem.m(), n = problem.n();
    if (!problem.HasGeneralOperands()) return Shape::kStructured;
    if (m > tile_side && 2 * n <= tile_side) return Shape::kTall;
    if (n > tile_side && 2 * m <= tile_side) return Shape::kWide;
    const Index down = CeilDiv(m, tile_side), across = CeilDiv(n, tile_side);
    const double count = problem.batch_count,
                 units = planner.device.compute_units;
    const double squares = count * down * across,
                 large = count * CeilDiv(down, 2) * CeilDiv(across, 2);
    // Large tiles must be three quarters full, and give each unit three tasks,
    // which split-K can make of a deep product.
    if (3 * large <= squares &&
        large * std::max<Index>(1, problem.k() / 256) >= 3 * units) {
      return Shape::kLarge;
    }
    // Too few squares to hide latency get more work-items each.
    return squares >= 6 * units ? Shape::kSquare : Shape::kDeep;
  }

  // The square, where the device has no room for the shape.
  TileShape TileOf(const Planner& planner, const GemmProblem& problem,
                   Shape shape) const {
    const DataType type = problem.a.type;
    const Index most = std::min(max_group_size, planner.device.max_group_size);
    const Index side = tile_side, share_bytes = Share() * type.value_bytes();
    // For a work-item's accumulators.
    const Index room = std::min<Index>(256, planner.device.register_bytes / 2);
    const TileShape square = {
        side,     side,     group_m, group_n,
        vector_m, vector_n, 1,       shape == Shape::kStructured};
    TileShape tile = square;
    if (shape == Shape::kTall && group_n % 2 == 0) {
      tile = TileShape{2 * side,    side / 2, 2 * group_m,
                       group_n / 2, vector_m, vector_n}
                 .Sliced(most);
    } else if (shape == Shape::kWide && group_m % 2 == 0) {
      tile = TileShape{side / 2,    2 * side, group_m / 2,
                       2 * group_n, vector_m, vector_n}
                 .Sliced(most);
    } else if (shape == Shape::kLarge && 2 * share_bytes <= room) {
      const Index widening = 4 * share_bytes <= room && most > 64 ? 1 : 2;
      tile = {2 * side,           2 * side, group_m,
              widening * group_n, vector_m, vector_n};
    } else if (shape == Shape::kDeep || shape == Shape::kStructured) {
      tile = square.Sliced(most);
    }
    return tile.group_size() <= most &&
                   tile.MinRoom(type) <= LocalRoom(planner.device)
               ? tile
               : square;
  }

  static Tiling TilingOf(const Planner& planner, const GemmProblem& problem,
                         const TileShape& tile) {
    const DeviceInfo& device = planner.device;
    const Index tile_k = tile.TileK(problem.a.type, LocalRoom(device));
    const Index to_fill =
        device.compute_units *
        (device.is_cpu ? 1 : CeilDiv(kWorkItemsPerUnit, tile.group_size()));
    return {tile.tile_m,
            tile.tile_n,
            tile_k,
            tile.group_size(),
            problem.k() > kMinTurnsToSplit * tile_k ? to_fill : 1,
            /*min_split_k=*/128};
  }

  void AppendShape(const Planner& planner, const GemmProblem& problem,
                   Shape shape) const {
    const TileShape tile = TileOf(planner, problem, shape);
    const Tiling tiling = TilingOf(planner, problem, tile);
    const ProgramKey program = tile.Program(kDirect, planner, problem.types(),
                                            LocalRoom(planner.device));
    ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
      GemmLauncher launcher(planner, chunk, tiling);
      launcher.Launch(program, "GemmDirect", launcher.GroupPerTask());
    });
  }

  Index tile_side;
  Index group_m, group_n;
  Index vector_m, vector_n;
  Index max_group_size = 256;  // For the other shapes. It is not tuned.
};

template const GemmVariant& VariantOf<DirectGemm>();

}  // namespace clblast::internal
