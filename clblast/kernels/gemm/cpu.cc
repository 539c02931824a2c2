// The CPU variant: a few large tasks, each of which packs for itself.

#include <algorithm>
#include <limits>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kCpu = {"gemm/cpu",
#include "clblast/kernels/gemm/cpu.cl.inc"
                                ,
                                {"MWG", "NWG", "KWG", "LANES", "ROW_PANELS",
                                 "COLUMN_PANELS", "HALF_STRIPS"},
                                /*needs_hopper_target=*/false,
                                /*can_rehearse=*/true};

constexpr Index kStripColumns = 48;
constexpr Index kHalfStrips = 4;

Index ColumnPanels(const GemmParameters& p) {
  return CeilDiv(kStripColumns, p.nwg);
}

Index RowPanels(const Planner& planner) {
  const GemmParameters& p = planner.parameters.gemm;
  const Index bytes = planner.device.CachedOperandBytes();
  const Index rows =
      std::min<Index>(1024, bytes / (p.kwg * ValueBytes(planner.precision)));
  return std::max<Index>(1, rows / p.mwg);
}

// The blocks of C with which `workers` finish soonest, counting what each block
// must pack.
void ChooseBlocks(const Planner& planner, const GemmProblem& problem,
                  Index workers, Tiling& tiling) {
  const GemmParameters& p = planner.parameters.gemm;
  const Index row_panels = CeilDiv(problem.m(), p.mwg);
  const Index column_panels = CeilDiv(problem.n(), p.nwg);
  const Index min_row_blocks = CeilDiv(row_panels, RowPanels(planner));
  const Index min_column_blocks =
      planner.precision == Precision::kHalf
          ? CeilDiv(column_panels, kHalfStrips * ColumnPanels(p))
          : 1;
  // Packing an element takes about as long as this many multiply-adds.
  const double packing_cost = 16;

  double best = std::numeric_limits<double>::infinity();
  for (Index row_blocks = min_row_blocks;
       row_blocks <= std::min(row_panels, min_row_blocks + workers);
       ++row_blocks) {
    const Index per_column = row_blocks * problem.items;
    const Index rounds = CeilDiv(per_column * min_column_blocks, workers);
    const Index column_blocks =
        std::min(column_panels, rounds * workers / per_column);
    const double rows = CeilDiv(row_panels, row_blocks) * p.mwg;
    const double columns = CeilDiv(column_panels, column_blocks) * p.nwg;
    const double time =
        rounds * (rows * columns + packing_cost * (rows + columns));
    if (time >= best) continue;
    best = time;
    tiling.rows = rows;
    tiling.columns = columns;
  }
}

// A core multiplies two vectors in a cycle. Writing C and packing B cost about
// as much as a few more terms and rows.
double Cycles(const Planner& planner, const GemmProblem& problem) {
  const double vectors = CeilDiv(problem.m(), planner.parameters.gemm.vwm) + 1;
  return vectors * problem.n() * (problem.k() + 4) * problem.items *
         (IsComplex(planner.precision) ? 4 : 1) / 2;
}

bool Supports(const Planner& planner, const GemmProblem&) {
  return planner.parameters.gemm.variant == GemmParameters::kCpu;
}

void Append(const Planner& planner, const GemmProblem& problem) {
  const GemmParameters& p = planner.parameters.gemm;
  const Index workers = planner.CoresFor(Cycles(planner, problem));
  // A deep product is better shared out along k, and a triangle in pairs of
  // blocks.
  const bool is_deep =
      problem.k() / 8 >= std::max({problem.m(), problem.n(), p.kwg * workers});
  const Index tasks_per_group =
      problem.IsUneven() && workers > 1 && !is_deep ? 2 : 1;
  Tiling tiling = {p.mwg,
                   p.nwg,
                   p.kwg,
                   /*group_size=*/1,
                   is_deep ? workers : 1,
                   /*min_slice_depth=*/p.kwg};
  ChooseBlocks(planner, problem, is_deep ? 1 : workers * tasks_per_group,
               tiling);

  const ProgramKey program(kCpu, planner.precision,
                           {p.mwg, p.nwg, p.kwg, p.vwm, RowPanels(planner),
                            ColumnPanels(p), kHalfStrips});
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.Launch(program, "GemmCpu",
                    {CeilDiv(launcher.tasks(), tasks_per_group), 1});
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kCpuGemm = {Supports, Append};

}  // namespace clblast::internal
