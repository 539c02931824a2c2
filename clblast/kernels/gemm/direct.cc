// The direct variant: no packing, for any problem. The parameters give a square
// tile, from which come the shapes for other kinds of problem.

#include <algorithm>
#include <array>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/direct_shape.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kDirect = {"gemm/direct",
#include "clblast/kernels/gemm/direct.cl.inc"
                                   , DirectShape::kMacros};

// A second launch costs about as much as this many turns of the main loop.
constexpr Index kMinTurnsToSlice = 8;

// Each is the square where the device has no room for it.
struct Shapes {
  DirectShape square;      // For many small tiles.
  DirectShape deep;        // For few tiles: the square, with teams along k.
  DirectShape structured;  // The same, for symmetric and triangular operands.
  DirectShape tall;        // For few columns.
  DirectShape wide;        // For few rows.
  DirectShape large;       // For much work: fewer loads for each product.
};

Shapes ShapesOf(const Planner& planner) {
  const DirectParameters& p = planner.parameters.gemm_direct;
  const auto [side, x, y] = std::array{p.wgd, p.mdimcd, p.ndimcd};
  const DirectShape square = {side, side, x, y, p.vwmd, p.vwnd};
  const auto if_possible = [&](bool is_whole, const DirectShape& shape) {
    return is_whole && shape.group_size() <= p.max_items &&
                   shape.MinRoom(planner.precision) <= LocalRoom(planner.device)
               ? shape
               : square;
  };
  const auto with_teams = [&](bool is_whole, const DirectShape& shape) {
    return is_whole ? if_possible(true, shape.WithTeams(p.max_items)) : square;
  };
  const Index sum_bytes = side * side / (x * y) * ValueBytes(planner.precision);
  DirectShape structured = with_teams(true, square);
  structured.takes_structure = true;
  return {square,
          with_teams(true, square),
          structured,
          with_teams(y % 2 == 0,
                     {2 * side, side / 2, 2 * x, y / 2, p.vwmd, p.vwnd}),
          with_teams(x % 2 == 0,
                     {side / 2, 2 * side, x / 2, 2 * y, p.vwmd, p.vwnd}),
          if_possible(sum_bytes <= 128,
                      {2 * side, 2 * side, x,
                       sum_bytes <= 64 && p.max_items > 64 ? y : 2 * y, p.vwmd,
                       p.vwnd})};
}

DirectShape ChooseShape(const Planner& planner, const GemmProblem& problem) {
  const Shapes shapes = ShapesOf(planner);
  const Index m = problem.m(), n = problem.n(), k = problem.k();
  const Index side = shapes.square.rows;
  if (!problem.HasGeneralOperands()) return shapes.structured;
  if (m > side && 2 * n <= side) return shapes.tall;
  if (n > side && 2 * m <= side) return shapes.wide;

  const auto tiles_per_unit = [&](Index tile_side) {
    return 1.0 * CeilDiv(m, tile_side) * CeilDiv(n, tile_side) * problem.items /
           planner.device.compute_units;
  };
  const double squares = tiles_per_unit(side);
  const double large_tiles = tiles_per_unit(2 * side);
  const bool fills_large_tiles = 3 * large_tiles <= squares;
  if (fills_large_tiles && large_tiles * std::max<Index>(1, k / 256) >= 3) {
    return shapes.large;
  }
  return squares >= 6 ? shapes.square : shapes.deep;
}

void AppendShape(const Planner& planner, const GemmProblem& problem,
                 const DirectShape& shape) {
  const Index room = LocalRoom(planner.device);
  const Index depth = shape.Depth(planner.precision, room);
  // A GPU hides its memory's latency behind some hundreds of items a unit.
  const Index groups_per_unit =
      planner.device.is_cpu ? 1 : CeilDiv(512, shape.group_size());
  const bool is_worth_slicing = problem.k() > kMinTurnsToSlice * depth;
  const Tiling tiling = {
      shape.rows,
      shape.columns,
      depth,
      shape.group_size(),
      is_worth_slicing ? planner.device.compute_units * groups_per_unit : 1,
      /*min_slice_depth=*/128};
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.Launch(shape.Program(kDirect, planner, room), "GemmDirect",
                    launcher.GroupPerTask());
    launcher.Finish();
  });
}

bool Supports(const Planner&, const GemmProblem&) { return true; }

void Append(const Planner& planner, const GemmProblem& problem) {
  AppendShape(planner, problem, ChooseShape(planner, problem));
}

}  // namespace

const GemmVariant kDirectGemm = {Supports, Append};

void AppendEveryDirectShape(const Planner& planner,
                            const GemmProblem& problem) {
  const Shapes all = ShapesOf(planner);
  for (const DirectShape& shape :
       {all.square, all.deep, all.structured, all.tall, all.wide, all.large}) {
    AppendShape(planner, problem, shape);
  }
}

}  // namespace clblast::internal
