#include "clblast/kernels/solve/solve.h"

#include <algorithm>

#include "clblast/kernels/common/launch_blocks.h"
#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/matvec/matvec.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kVectorSolve = {"solve/vector",
#include "clblast/kernels/solve/vector.cl.inc"
                                        ,
                                        {"WGS", "BLOCK"}};

constexpr ProgramSource kMatrixSolve = {"solve/matrix",
#include "clblast/kernels/solve/matrix.cl.inc"
                                        ,
                                        {"WGS", "BLOCK", "LANES", "CPU"}};

// The blocks that one launch of the vector kernel goes through. A narrow band
// has so little between them that it takes many more.
constexpr Index kBlocksPerLaunch = 8;
constexpr Index kBandBlocksPerLaunch = 1024;

struct Part {
  Index first;
  Index size;
};

// A triangle's unknowns in two parts, in the order in which they are found.
struct Halves {
  Halves(const MatrixView& triangle, Index unit) {
    const Index size = RoundUp(CeilDiv(triangle.rows, 2), unit);
    early = {0, size};
    late = {size, triangle.rows - size};
    if (triangle.structure.upper != 0) std::swap(early, late);
  }

  Part early;
  Part late;
};

MatrixView BlockOf(const MatrixView& a, Part rows, Part columns) {
  return a.Block(rows.first, columns.first, rows.size, columns.size);
}

// Off the diagonal, a dense or packed triangle is a general matrix.
MatrixView BlockBetween(const MatrixView& a, const Halves& halves) {
  MatrixView block = BlockOf(a, halves.late, halves.early);
  if (!a.structure.IsBanded()) {
    block.structure = {kUnbounded, kUnbounded, 0,
                       a.structure.flags & Structure::kConjugated};
  }
  return block;
}

void AppendDiagonalBlock(const Planner& planner, Scalar alpha,
                         const MatrixView& a, const MatrixView& b) {
  const MatrixSolveParameters& p = planner.parameters.matrix_solve;
  const Index group_size = p.group_x * p.group_y;
  const Index lanes = planner.device.is_cpu ? planner.Lanes() : 1;
  const ProgramKey program(
      kMatrixSolve, planner.precision,
      {group_size, p.block_size, lanes, planner.device.is_cpu});
  // A CPU's group takes many columns, to make up for staging the triangle.
  const Index columns = group_size * lanes * (planner.device.is_cpu ? 16 : 1);
  ForEachLaunchBlock(b.rows, b.columns, 1, {b.rows, columns, group_size},
                     [&](const LaunchBlock& block) {
                       planner.plan.Add(program, "SolveMatrix", block.grid)
                           .Arguments(a.buffer, a.layout(), Written{b.buffer},
                                      block.Of(b).layout(), columns, alpha);
                     });
}

}  // namespace

void AppendVectorSolve(const Planner& planner, const MatrixView& a,
                       const VectorView& x) {
  const Index block = planner.parameters.vector_solve.block_size;
  const Index band = std::max(a.structure.lower, a.structure.upper);
  const Index leaf =
      block * (band <= block * kBlocksPerLaunch ? kBandBlocksPerLaunch
                                                : kBlocksPerLaunch);
  if (x.size <= leaf) {
    const Index group_size = planner.parameters.vector_solve.group_size;
    planner.plan
        .Add(ProgramKey(kVectorSolve, planner.precision, {group_size, block}),
             "SolveVector", {1, group_size})
        .Arguments(a.buffer, a.layout(), Written{x.buffer}, x.layout());
    return;
  }
  const Halves halves(a, leaf);
  const VectorView early = x.Slice(halves.early.first, halves.early.size);
  const VectorView late = x.Slice(halves.late.first, halves.late.size);
  AppendVectorSolve(planner, BlockOf(a, halves.early, halves.early), early);
  AppendMatvec(planner, {-1.0, BlockBetween(a, halves), early, 1.0, late});
  AppendVectorSolve(planner, BlockOf(a, halves.late, halves.late), late);
}

void AppendMatrixSolve(const Planner& planner, Scalar alpha,
                       const MatrixView& a, const MatrixView& b) {
  const Index block = planner.parameters.matrix_solve.block_size;
  if (a.rows <= block) return AppendDiagonalBlock(planner, alpha, a, b);
  const Halves halves(a, block);
  const MatrixView early = BlockOf(b, halves.early, {0, b.columns});
  const MatrixView late = BlockOf(b, halves.late, {0, b.columns});
  AppendMatrixSolve(planner, alpha, BlockOf(a, halves.early, halves.early),
                    early);
  AppendGemm(planner,
             {Scalar(-1), BlockBetween(a, halves), early, alpha, late});
  AppendMatrixSolve(planner, 1.0, BlockOf(a, halves.late, halves.late), late);
}

void AppendEverySolve(const Planner& planner) {
  MatrixView triangle = PlaceholderMatrix(1, 1);
  triangle.structure.upper = 0;
  AppendVectorSolve(planner, triangle, PlaceholderVector(1));
  AppendMatrixSolve(planner, 1.0, triangle, PlaceholderMatrix(1, 1));
}

}  // namespace clblast::internal
