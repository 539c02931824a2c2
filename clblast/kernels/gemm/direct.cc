// The direct variant: one launch and no packing, for any problem.

#include <algorithm>

#include "clblast/kernels/gemm/chunks.h"
#include "clblast/kernels/gemm/variants.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kDirect = {
    "gemm/direct",
#include "clblast/kernels/gemm/direct.cl.inc"
    ,
    {"MWG", "NWG", "MDIMC", "NDIMC", "VWM", "VWN", "DEPTH", "UNROLLED_DEPTH",
     "PADDING", "ONLY_DECLINED_TASKS"}};

// The least that keeps every line of the staged tile aligned for its runs.
Index Padding(const Planner& planner, const DirectParameters& p) {
  return std::min(std::max(p.vwmd, p.vwnd), 16 / ValueBytes(planner.precision));
}

// The steps of k that are staged at a time.
Index Depth(const Planner& planner, const DirectParameters& p) {
  const Index bytes_per_step =
      2 * (p.wgd + Padding(planner, p)) * ValueBytes(planner.precision);
  const Index room = std::min(planner.device.local_memory_bytes, 16 * kKiB);
  // An item's loads are unrolled, and with many of them compilers take minutes.
  const Index most_for_8_loads = 8 * p.mdimcd * p.ndimcd / p.wgd;
  return FloorPowerOfTwo(
      std::min({Index{16}, room / bytes_per_step, most_for_8_loads}));
}

ProgramKey Program(const Planner& planner, const DirectParameters& p,
                   bool only_declined_tasks) {
  const Index depth = Depth(planner, p);
  return {kDirect,
          planner.precision,
          {p.wgd, p.wgd, p.mdimcd, p.ndimcd, p.vwmd, p.vwnd, depth,
           planner.device.is_cpu ? 1 : depth, Padding(planner, p),
           only_declined_tasks}};
}

bool Supports(const Planner&, const GemmProblem&) { return true; }

void Append(const Planner& planner, const GemmProblem& problem) {
  const DirectParameters& p = planner.parameters.gemm_direct;
  const Index group_size = p.mdimcd * p.ndimcd;
  // A GPU hides its memory's latency behind some hundreds of items a unit.
  const Index groups_per_unit =
      planner.device.is_cpu ? 1 : CeilDiv(512, group_size);
  const Tiling tiling = {p.wgd,
                         p.wgd,
                         Depth(planner, p),
                         group_size,
                         planner.device.compute_units * groups_per_unit,
                         /*min_slice_depth=*/128};
  ForEachChunk(planner, problem, tiling, [&](const GemmProblem& chunk) {
    GemmLauncher launcher(planner, chunk, tiling);
    launcher.Launch(Program(planner, p, false), "GemmDirect",
                    launcher.GroupPerTask());
    launcher.Finish();
  });
}

}  // namespace

const GemmVariant kDirectGemm = {Supports, Append};

ProgramKey DeclinedTasksProgram(const Planner& planner,
                                const DirectParameters& shape) {
  return Program(planner, shape, true);
}

}  // namespace clblast::internal
