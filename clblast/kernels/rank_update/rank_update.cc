#include "clblast/kernels/rank_update/rank_update.h"

#include <algorithm>
#include <numeric>

#include "clblast/kernels/common/launch_blocks.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kRankUpdate = {
    "rank_update/rank_update",
#include "clblast/kernels/rank_update/rank_update.cl.inc"
    ,
    {"WGS1", "WGS2", "LANES", "RUNS", "COLUMNS", "CPU"}};

}  // namespace

void AppendRankUpdate(const Planner& planner,
                      const RankUpdateProblem& problem) {
  const auto& [alpha, u, v, a, adds_adjoint] = problem;
  if (alpha == 0.0) return;
  if (!a.IsColumnMajor()) {
    return AppendRankUpdate(planner,
                            {alpha, v, u, a.Transposed(), adds_adjoint});
  }
  const RankUpdateParameters& p = planner.parameters.rank_update;
  const Index lanes = std::gcd(p.wpt, planner.Lanes());
  const Index columns = std::min<Index>(p.wpt, planner.device.is_cpu ? 4 : 8);
  const ProgramKey program(
      kRankUpdate, planner.precision,
      {p.wgs1, p.wgs2, lanes, p.wpt / lanes, columns, planner.device.is_cpu});
  const TileGrid tile = {p.wgs1 * p.wpt, p.wgs2 * columns, p.wgs1 * p.wgs2};
  ForEachLaunchBlock(a.rows, a.columns, 1, tile, [&](const LaunchBlock& block) {
    planner.plan
        .Add(program, problem.adds_adjoint ? "RankTwoUpdate" : "RankOneUpdate",
             block.grid)
        .Arguments(Written{problem.a.buffer}, block.Of(problem.a).layout(),
                   block.row, block.column, problem.u.buffer,
                   problem.u.layout(), problem.v.buffer, problem.v.layout(),
                   problem.alpha);
  });
}

void AppendEveryRankUpdate(const Planner& planner) {
  AppendRankUpdate(planner, {1.0, PlaceholderVector(1), PlaceholderVector(1),
                             PlaceholderMatrix(1, 1)});
}

}  // namespace clblast::internal
