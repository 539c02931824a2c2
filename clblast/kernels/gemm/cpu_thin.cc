// The CPU's variant for a C of very few columns or rows.

#include <algorithm>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kThin = {"gemm/cpu_thin",
#include "clblast/kernels/gemm/cpu_thin.cl.inc"
                                 ,
                                 {"LANES", "ROWS", "STRIP", "THIN", "DOWN"}};

constexpr Index kMaxLines = 8;

bool IsTall(const GemmProblem& problem) { return problem.m() >= problem.n(); }

// The large operand, as C's long side by k.
MatrixView LargeOperand(const GemmProblem& problem) {
  return IsTall(problem) ? problem.a : problem.b.Transposed();
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  // Half's slices are floats, which this kernel does not write.
  if (planner.parameters.gemm.variant != GemmParameters::kCpu ||
      planner.precision == Precision::kHalf || !problem.HasGeneralOperands() ||
      !problem.c.structure.IsGeneral()) {
    return false;
  }
  const MatrixView large = LargeOperand(problem);
  const Index lines = std::min(problem.m(), problem.n());
  const bool is_cheap_to_pack =
      large.IsColumnMajor() &&
      1.0 * large.rows * large.columns * ValueBytes(planner.precision) <= kMiB;
  // Each line pays for the ends of each run of memory.
  const Index run = large.IsColumnMajor() ? large.rows : large.columns;
  return lines <= (is_cheap_to_pack ? kMaxLines / 2 : kMaxLines) &&
         run >= 2 * lines * planner.Lanes();
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const MatrixView large = LargeOperand(problem);
  const Index lines = std::min(problem.m(), problem.n());
  const Index strip = IsComplex(planner.precision) ? 4 : 8;
  // A strip stays in the first-level cache for every line.
  const Index max_rows = 32 * kKiB / (strip * ValueBytes(planner.precision));
  const Index cores =
      planner.CoresFor(1.0 * large.rows * large.columns * problem.items *
                       (lines + 2) / planner.Lanes());
  // A deep product is shared out along k instead, and a batch by its items.
  const bool shares_rows =
      large.columns <= 8 * large.rows && problem.items == 1;
  const Index blocks =
      RoundUp(CeilDiv(large.rows, max_rows), shares_rows ? cores : 1);
  const Index rows = RoundUp(CeilDiv(large.rows, blocks), 16);
  const Tiling tiling = {IsTall(problem) ? rows : lines,
                         IsTall(problem) ? lines : rows,
                         /*depth=*/16,
                         /*group_size=*/1,
                         /*tasks_to_fill=*/cores,
                         /*min_slice_depth=*/max_rows};
  const ProgramKey program(
      kThin, planner.precision,
      {planner.Lanes(), max_rows, strip, kMaxLines, large.IsColumnMajor()});
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.Launch(program, "GemmThin", launcher.GroupPerTask())
        .Arguments(Index{IsTall(problem)});
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kCpuThinGemm = {Supports, Append};

}  // namespace clblast::internal
