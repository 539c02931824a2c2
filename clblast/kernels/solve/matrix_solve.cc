// The variants for many right-hand sides. They halve the triangle down to
// leaves that one launch solves, and GEMM takes what lies between.

#include <algorithm>
#include <cmath>
#include <optional>

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/kernels/launch_blocks.h"
#include "clblast/kernels/product/tile.h"
#include "clblast/kernels/solve/matrix_blocks.cl.h"
#include "clblast/kernels/solve/matrix_serial.cl.h"
#include "clblast/kernels/solve/variants.h"
#include "clblast/kernels/task_queue.h"

namespace clblast::internal {
namespace {

constexpr Source kSerial(kMatrixSerialCl, "BLOCK", "LANES", "VECTORS", "WIDTH");
constexpr auto kBlocks = TileSource(kMatrixBlocksCl);

// With more, GEMM would do better than a work-group for each few columns.
constexpr Index kBlocksPerLaunch = 8;

// Between shorter leaves, GEMM would be too shallow.
constexpr Index kMinSerialRows = 128;

// The real columns that a core takes at a time: enough to pay for reading the
// triangle again. A last piece may have half as many.
constexpr Index kSerialColumns = 64;

struct Leaf {
  ProgramKey program;
  const char* kernel;
  Index max_rows;
  Index group_size;
  Index columns_per_task;
  double seconds_per_row;
  // Those of one core, if the kernel takes its tasks from a queue.
  std::optional<double> cycles = std::nullopt;
};

// Cores share a leaf by its columns, and GEMM by its rows too. So a leaf is as
// tall as it may be, unless there are too few columns to keep the cores busy.
Index SerialLeafRows(const Planner& planner, const MatrixSolve& problem) {
  const MatrixView& b = problem.b;
  const double cores = planner.device.compute_units, parts = b.type.parts();
  const double vectors =
      1.0 * CeilDiv(b.columns, planner.Lanes(b.type)) * problem.batch_count;
  // In cycles: a vector's multiply-add in a leaf and in GEMM, a byte from far,
  // and a vector of B in each round of halving.
  constexpr double kPerLeafTerm = 0.6, kPerGemmTerm = 0.55, kPerByte = 0.25,
                   kPerMoved = 16;
  const double reading = kPerByte * b.type.bytes(),
               term = kPerLeafTerm * parts * parts;
  // For each element of the triangle.
  const double in_leaf =
      std::max(term * std::ceil(vectors / cores), term + reading);
  const double in_gemm =
      (kPerGemmTerm * parts * parts * vectors + reading) / cores;
  const double halving = kPerMoved * parts * vectors * b.rows / cores;
  // What leaves of this height add to GEMM's time for the whole triangle.
  const auto cycles = [&](Index rows) {
    const double leaves = CeilDiv(b.rows, rows), last = b.rows % rows;
    const double in_leaves = ((b.rows - last) * rows + last * last) / 2;
    return (in_leaf - in_gemm) * in_leaves + halving * std::log2(leaves) +
           2 * planner.CyclesToLaunch() * leaves;
  };
  const Index most = planner.parameters.matrix_solve.block_size;
  Index best = most;
  for (Index rows = most / 2; rows >= kMinSerialRows; rows /= 2) {
    if (rows < b.rows && cycles(rows) < cycles(best)) best = rows;
  }
  return best;
}

Leaf SerialLeaf(const Planner& planner, const MatrixSolve& problem) {
  const MatrixView& b = problem.b;
  const MatrixSolveParameters& p = planner.parameters.matrix_solve;
  const bool is_serial = planner.device.is_cpu && p.group_m * p.group_n == 1;
  const Index parts = b.type.parts(), lanes = planner.Lanes(b.type);
  const Index vectors = TileVectors(planner.device, b.type);
  const Index width = std::max(kSerialColumns / parts / lanes, vectors);
  const Index max_rows =
      is_serial ? SerialLeafRows(planner, problem) : p.block_size;
  // A vector of unknowns takes a cycle for three terms, and 45 more to move and
  // divide.
  const Index rows = std::min(max_rows, b.rows);
  const double cycles = 1.0 * rows * CeilDiv(b.columns, lanes) * parts *
                        (parts * rows / 3.0 + 45) * problem.batch_count;
  const Index cores = planner.CoresFor(cycles);
  const auto share = [&](Index tasks, Index unit) {
    return RoundUp(CeilDiv(b.columns, CeilDiv(tasks, problem.batch_count)),
                   unit);
  };
  // A core gets several tasks only if they are that wide.
  const Index columns = std::min(
      share(cores, lanes), share(TaskQueue::TasksFor(cores), width * lanes));
  return {kSerial.Key(b.type, RoundUp(p.block_size, 16), lanes, vectors, width),
          "SolveMatrixSerially",
          max_rows,
          1,
          columns,
          is_serial ? planner.CpuSeconds(b.type, cycles) / rows : kNever,
          cycles};
}

Leaf BlocksLeaf(const Planner& planner, const MatrixSolve& problem) {
  const MatrixView& b = problem.b;
  const MatrixSolveParameters& p = planner.parameters.matrix_solve;
  const Index work_items = p.group_m * p.group_n;
  const Index bytes = b.type.value_bytes(), room = LocalRoom(planner.device);
  Index group_side = FloorPowerOfTwo(std::min(8.0, std::sqrt(work_items)));
  // The block's factors and values must fit the local memory together.
  const Index most = std::min<Index>(group_side * (bytes == 16 ? 2 : 4),
                                     std::sqrt(room / (2 * bytes)) - 2);
  const Index side =
      std::max<Index>(4, FloorPowerOfTwo(std::min(p.block_size, most)));
  group_side = std::min(group_side, side / 2);
  const Index run = std::min(side / group_side, 16 / bytes);
  const TileShape shape =
      TileShape{side, side, group_side, group_side, run, run}.Sliced(std::min(
          work_items, group_side * group_side * room / (side * side * bytes)));
  // On a CPU, its barriers are for nothing unless there are work-items to
  // share.
  const bool is_lone = planner.device.is_cpu && work_items == 1;
  return {shape.Program(kBlocks, planner, b.type, room),
          "SolveBlocks",
          kBlocksPerLaunch * side,
          shape.group_size(),
          side,
          is_lone ? kNever : planner.figures().LatencySeconds() / 2};
}

void AppendLeaf(const Planner& planner, const Leaf& leaf,
                const MatrixSolve& problem) {
  const MatrixView &a = problem.a, &b = problem.b;
  const TileGrid tile = {b.rows, leaf.columns_per_task, leaf.group_size};
  ForEachLaunchBlock(
      b.rows, b.columns, problem.batch_count, tile,
      [&](const LaunchBlock& block) {
        const auto add = [&](const Grid& grid) -> Launch& {
          return planner.plan.Add(leaf.program, leaf.kernel, grid)
              .Arguments(a.buffer, a.FromEntry(block.entry).layout(),
                         Written{b.buffer}, block.Of(b).layout(),
                         leaf.columns_per_task, problem.alpha);
        };
        if (leaf.cycles) {
          const TaskQueue queue(
              planner, block.grid.groups, *leaf.cycles,
              2 * leaf.columns_per_task * b.type.parts() / kSerialColumns);
          queue.AppendArguments(planner.plan, add(queue.grid()));
        } else {
          add(block.grid);
        }
      });
}

void AppendByHalves(const Planner& planner, const Leaf& leaf,
                    const MatrixSolve& problem) {
  const MatrixView &a = problem.a, &b = problem.b;
  const Index count = problem.batch_count;
  if (a.rows <= leaf.max_rows) return AppendLeaf(planner, leaf, problem);
  const Halves halves(a, leaf.max_rows);
  const MatrixView early = BlockOf(b, halves.early, {0, b.columns});
  const MatrixView late = BlockOf(b, halves.late, {0, b.columns});
  AppendByHalves(
      planner, leaf,
      {problem.alpha, BlockOf(a, halves.early, halves.early), early, count});
  AppendGemm(planner, {Scalar(-1), halves.Between(a), early, problem.alpha,
                       late, count});
  AppendByHalves(planner, leaf,
                 {1.0, BlockOf(a, halves.late, halves.late), late, count});
}

template <Leaf kLeafOf(const Planner&, const MatrixSolve&)>
constexpr Variant<MatrixSolve> kByHalves = {
    [](const Planner& planner, const MatrixSolve& problem) {
      const Leaf leaf = kLeafOf(planner, problem);
      const Figures& figures = planner.figures();
      const double rows = problem.b.rows,
                   columns = RoundUp(problem.b.columns, leaf.columns_per_task);
      const double between = rows * std::max(0.0, rows - leaf.max_rows) / 2 *
                             columns * problem.batch_count;
      return (2 * std::ceil(rows / leaf.max_rows) - 1) *
                 figures.LaunchSeconds() +
             rows * leaf.seconds_per_row +
             between *
                 figures.MultiplyAddSeconds(&Figures::vector_mflops,
                                            problem.b.type) /
                 planner.device.compute_units;
    },
    [](const Planner& planner, const MatrixSolve& problem) {
      AppendByHalves(planner, kLeafOf(planner, problem), problem);
    }};

}  // namespace

const Variant<MatrixSolve> kSerialMatrixSolve = kByHalves<SerialLeaf>;
const Variant<MatrixSolve> kBlocksMatrixSolve = kByHalves<BlocksLeaf>;

}  // namespace clblast::internal
