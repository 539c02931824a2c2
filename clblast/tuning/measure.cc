#include "clblast/tuning/measure.h"

#include <algorithm>
#include <vector>

#include "clblast/kernels/gemm/gemm.h"
#include "clblast/routines/routines.h"
#include "clblast/tuning/runner.h"

namespace clblast::internal {
namespace {

// Larger than any cache of today's.
constexpr Index kStreamedBytes = 128 * kMiB;
constexpr int kRuns = 7;

// One work-item sums a row of a band, and waits for each four terms.
constexpr std::size_t kTerms = 2048, kTermsPerWait = 4;
Workload OneLongRow() {
  return {{1.0 * kTerms * kTerms, kTerms, 1},
          [](const Planner& p, const Workload::Buffers& x) {
            return PlanGbmv(p, Layout::kColMajor, Transpose::kNo, 1, kTerms, 0,
                            kTerms - 1, 1.0, {x.a, 0, kTerms}, {x.b, 0, 1}, 0.0,
                            {x.c, 0, 1});
          }};
}

// In bytes a second. A narrow type's Axpy would be bound by its conversions.
absl::StatusOr<double> MeasureMemory(const Call& any) {
  const Call call = any.As(any.type().accumulator());
  const std::size_t n = std::min(kStreamedBytes, call.device().ScratchLimit()) /
                        call.type().bytes();
  const auto ladder = call.state().database.Find(call.type());
  CLBLAST_ASSIGN_OR_RETURN(
      seconds, Runner(call).LeastTime(WorkloadOf("Xaxpy", {1, n}, {}),
                                      ladder->front(), kRuns));
  return 3.0 * call.type().BytesOf(n) / seconds;
}

// Sets the kernel's rate to that at which its estimate of a large product is
// right.
void MeasureRate(const Call& call, Runner& runner, const GemmKernelPtr& kernel,
                 Parameters& parameters) {
  parameters.gemm.kernels = {kernel};
  parameters.gemm.min_indirect_size = 0;
  const Shape shape = DefaultShapes("Xgemm", call.device()).front();
  const absl::StatusOr<double> seconds =
      runner.LeastTime(WorkloadOf("Xgemm", shape, {}), parameters, kRuns);
  if (!seconds.ok()) return;  // The driver refuses this kernel.
  const MatrixView square = PlaceholderMatrix(call.type(), shape.m, shape.m);
  Plan plan(call.device().ScratchLimit());
  Index& rate = parameters.figures.*kernel->variant().traits.rate;
  for (int round = 0; round < 20; ++round) {
    const double estimate =
        kernel->Seconds({call.device(), parameters, plan},
                        {Scalar(1), square, square, Scalar(0), square});
    if (estimate != kNever) {
      rate = std::clamp(rate * estimate / *seconds, 1.0, 1e12);
    }
  }
}

}  // namespace

absl::StatusOr<Figures> MeasureFigures(const Call& call) {
  const auto ladder = call.state().database.Find(call.type());
  Parameters parameters = ladder->front();
  Figures& figures = parameters.figures;
  Runner runner(call);
  CLBLAST_ASSIGN_OR_RETURN(
      launch, runner.LeastTime(WorkloadOf("Xaxpy", {}, {}), parameters, kRuns));
  CLBLAST_ASSIGN_OR_RETURN(bytes_per_second, MeasureMemory(call));
  CLBLAST_ASSIGN_OR_RETURN(row,
                           runner.LeastTime(OneLongRow(), parameters, kRuns));
  figures.launch_ns = std::max(1.0, 1e9 * launch);
  figures.memory_mb_per_s = std::max(1.0, 1e-6 * bytes_per_second);
  figures.latency_ns = std::max(1.0, 1e9 * row / kTerms * kTermsPerWait);

  // Each rate comes from the first kernel that has it.
  std::vector<Figures::Rate> measured;
  for (const Parameters& level : *ladder) {
    for (const GemmKernelPtr& kernel : level.gemm.kernels) {
      const Figures::Rate rate = kernel->variant().traits.rate;
      if (kernel->variant().traits.role != GemmVariant::Role::kIndirect ||
          std::count(measured.begin(), measured.end(), rate) > 0) {
        continue;
      }
      measured.push_back(rate);
      MeasureRate(call, runner, kernel, parameters);
    }
  }
  return figures;
}

}  // namespace clblast::internal
