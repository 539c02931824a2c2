#include <algorithm>
#include <cmath>

#include "clblast/kernels/common/launch_blocks.h"
#include "clblast/kernels/gemm/direct_shape.h"
#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/matvec/matvec.h"
#include "clblast/kernels/pack/copy.h"
#include "clblast/kernels/solve/halves.h"
#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kSerial = {"solve/matrix_serial",
#include "clblast/kernels/solve/matrix_serial.cl.inc"
                                   ,
                                   {"BLOCK", "LANES", "VECTORS"},
                                   /*needs_hopper_target=*/false,
                                   /*can_rehearse=*/true};

constexpr ProgramSource kBlocks = {"solve/matrix_blocks",
#include "clblast/kernels/solve/matrix_blocks.cl.inc"
                                   , DirectShape::kMacros};

// With more, GEMM would do better than a group for each few columns.
constexpr Index kBlocksPerLaunch = 8;

// The kernel for the triangles that are not halved any further.
struct Leaf {
  ProgramKey program;
  const char* kernel;
  Index max_rows;
  Index group_size;
  Index columns_per_group;
};

Leaf SerialLeaf(const Planner& planner, const MatrixView& b) {
  const Index block = planner.parameters.matrix_solve.block_size;
  // Four rows of sums fill half of the vector registers.
  const Index parts = IsComplex(planner.precision) ? 2 : 1;
  const Index vectors = planner.device.VectorRegisters() / 8 / parts;
  // Tall leaves spare launches, and the cores never wait for each other. But
  // GEMM is the faster for very many columns, and for too few to fill a vector.
  const Index paying_rows =
      b.columns < planner.Lanes() ? 0 : 128 * kKiB / b.columns;
  const Index max_rows =
      std::min(block, std::max<Index>(128, paying_rows / 16 * 16));
  // A vector of unknowns takes a cycle for three terms, and 45 more to move and
  // divide.
  const Index rows = std::min(max_rows, b.rows);
  const Index cores =
      planner.CoresFor(1.0 * rows * CeilDiv(b.columns, planner.Lanes()) *
                       parts * (parts * rows / 3.0 + 45));
  return {ProgramKey(kSerial, planner.precision,
                     {RoundUp(block, 16), planner.Lanes(), vectors}),
          "SolveMatrixSerially", max_rows, 1,
          RoundUp(CeilDiv(b.columns, cores), vectors * planner.Lanes())};
}

Leaf BlocksLeaf(const Planner& planner) {
  const MatrixSolveParameters& p = planner.parameters.matrix_solve;
  const Index items = p.group_x * p.group_y;
  const Index bytes = ValueBytes(planner.precision);
  const Index room = LocalRoom(planner.device);
  Index team = FloorPowerOfTwo(std::min(8.0, std::sqrt(items)));
  // The block's factors and values must fit the local memory together.
  const Index most = std::min<Index>(team * (bytes == 16 ? 2 : 4),
                                     std::sqrt(room / (2 * bytes)) - 2);
  const Index side =
      std::max<Index>(4, FloorPowerOfTwo(std::min(p.block_size, most)));
  team = std::min(team, side / 2);
  const Index run = std::min(side / team, 16 / bytes);
  const DirectShape shape =
      DirectShape{side, side, team, team, run, run}.WithTeams(
          std::min(items, team * team * room / (side * side * bytes)));
  return {shape.Program(kBlocks, planner, room), "SolveBlocks",
          kBlocksPerLaunch * side, shape.group_size(), side};
}

void AppendByHalves(const Planner& planner, const Leaf& leaf, Scalar alpha,
                    const MatrixView& a, const MatrixView& b) {
  if (a.rows <= leaf.max_rows) {
    const TileGrid tile = {b.rows, leaf.columns_per_group, leaf.group_size};
    ForEachLaunchBlock(
        b.rows, b.columns, 1, tile, [&](const LaunchBlock& block) {
          planner.plan.Add(leaf.program, leaf.kernel, block.grid)
              .Arguments(a.buffer, a.layout(), Written{b.buffer},
                         block.Of(b).layout(), leaf.columns_per_group, alpha);
        });
    return;
  }
  const Halves halves(a, leaf.max_rows);
  const MatrixView early = BlockOf(b, halves.early, {0, b.columns});
  const MatrixView late = BlockOf(b, halves.late, {0, b.columns});
  AppendByHalves(planner, leaf, alpha, BlockOf(a, halves.early, halves.early),
                 early);
  AppendGemm(planner, {Scalar(-1), halves.Between(a), early, alpha, late});
  AppendByHalves(planner, leaf, 1.0, BlockOf(a, halves.late, halves.late),
                 late);
}

}  // namespace

void AppendMatrixSolve(const Planner& planner, Scalar alpha,
                       const MatrixView& a, const MatrixView& b) {
  // One right-hand side would leave the groups, or the lanes, nearly idle.
  if (b.columns == 1) {
    if (alpha != 1.0) AppendCopy(planner, b, b, alpha);
    return AppendVectorSolve(planner, a, FirstColumn(b));
  }
  const MatrixSolveParameters& p = planner.parameters.matrix_solve;
  const bool is_serial = planner.device.is_cpu && p.group_x * p.group_y == 1;
  AppendByHalves(planner,
                 is_serial ? SerialLeaf(planner, b) : BlocksLeaf(planner),
                 alpha, a, b);
}

}  // namespace clblast::internal
