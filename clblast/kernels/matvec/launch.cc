#include "clblast/kernels/matvec/launch.h"

#include <algorithm>

#include "clblast/kernels/product/split_k.h"

namespace clblast::internal {
namespace {

// Results wait there if they are partial, or if x is still being read.
Index ScratchBytes(const MatvecProblem& problem, const MatvecLaunch& launch) {
  const bool waits =
      launch.splits > 1 || (problem.is_in_place && !launch.may_overwrite_x);
  return waits ? launch.splits * problem.y.size * problem.y.type.value_bytes()
               : 0;
}

}  // namespace

MatrixView AsStored(const MatrixView& a) {
  if (a.IsColumnMajor()) return a;
  return a.structure.Has(Structure::kHermitian) ? a.Transposed().Conjugated()
                                                : a.Transposed();
}

double ReadSeconds(const Planner& planner, const MatrixView& a) {
  const double terms =
      std::min(a.columns, a.structure.lower + a.structure.upper + 1);
  return planner.figures().MemorySeconds(terms * a.rows * a.type.bytes());
}

double MatvecSeconds(const Planner& planner, const MatvecProblem& problem,
                     const MatvecLaunch& launch) {
  const Index scratch = ScratchBytes(problem, launch);
  if (launch.grid.groups > Grid::kMaxWorkItems / launch.grid.group_size ||
      scratch > planner.plan.ScratchAvailable()) {
    return kNever;
  }
  return planner.figures().LaunchSeconds() + launch.seconds +
         (scratch > 0 ? SplitKSeconds(planner, scratch) : 0);
}

void AppendMatvecLaunch(const Planner& planner, const MatvecProblem& problem,
                        MatvecLaunch launch) {
  const auto& [alpha, a, x, beta, y, is_in_place] = problem;
  const Plan::ScratchScope scope(planner.plan);
  const Index scratch = ScratchBytes(problem, launch);
  if (scratch > 0) {
    launch.layout.partials = planner.plan.AllocateScratch(scratch, 1);
  }
  Launch& added =
      planner.plan.Add(launch.program, launch.kernel, launch.grid)
          .Arguments(a.buffer, x.buffer,
                     Written{scratch > 0 ? Buffer::Scratch() : y.buffer},
                     launch.layout, alpha, beta);
  if (launch.queue) launch.queue->AppendArguments(planner.plan, added);
  if (scratch == 0) return;
  AppendSplitKReduction(
      planner, {launch.layout.partials, launch.splits}, alpha, beta,
      ColumnMajor(y.buffer, y.type, y.offset, 1, y.size, y.stride));
}

}  // namespace clblast::internal
