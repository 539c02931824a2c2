#include "clblast/kernels/rank_update/rank_update.h"

#include <algorithm>
#include <numeric>

#include "clblast/kernels/launch_blocks.h"
#include "clblast/kernels/rank_update/rank_update.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kRankUpdate(kRankUpdateCl, "GROUP_M", "GROUP_N", "LANES",
                             "RUNS", "COLUMNS", "CPU");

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
  const Index lanes = std::gcd(p.rows, planner.Lanes(a.type));
  const Index columns = std::min<Index>(p.rows, planner.device.is_cpu ? 4 : 8);
  const ProgramKey program =
      kRankUpdate.Key(a.type, p.group_m, p.group_n, lanes, p.rows / lanes,
                      columns, planner.device.is_cpu);
  const TileGrid tile = {p.group_m * p.rows, p.group_n * columns,
                         p.group_m * p.group_n};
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

void AppendEveryRankUpdate(const Planner& planner, DataType type) {
  AppendRankUpdate(planner,
                   {1.0, PlaceholderVector(type, 1), PlaceholderVector(type, 1),
                    PlaceholderMatrix(type, 1, 1)});
}

}  // namespace clblast::internal
