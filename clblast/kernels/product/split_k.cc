#include "clblast/kernels/product/split_k.h"

#include <algorithm>

#include "clblast/kernels/product/cpu_split_k.cl.h"
#include "clblast/kernels/product/split_k.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kSplitK(kSplitKCl, "ROWS", "WAYS");
constexpr Source kCpuSplitK(kCpuSplitKCl, "ROWS");

// Their sums stay in the first-level cache, while the splits stream past.
constexpr Index kCpuRows = 512;

}  // namespace

void AppendSplitKReduction(const Planner& planner, const Partials& partials,
                           const Factor& alpha, const Factor& beta,
                           const MatrixView& c, Index batch_count,
                           const FusionView& fusion) {
  const bool is_cpu = planner.device.is_cpu;
  const Index group_size = is_cpu ? 1 : planner.device.UsualGroupSize();
  // One work-item would take long over many splits, with the GPU nearly idle.
  const Index ways = partials.splits >= 16 ? CeilDiv(group_size, 16) : 1;
  const Index rows = is_cpu ? kCpuRows : group_size / ways;
  const auto types = fusion.AddedTo(c.type);
  Launch& launch = planner.plan.Add(
      is_cpu ? kCpuSplitK.Key(types, rows) : kSplitK.Key(types, rows, ways),
      "ReduceSplitK",
      {batch_count * CeilDiv(c.rows * c.columns, rows), group_size});
  launch.Arguments(Buffer::Scratch(), partials.first_byte, partials.splits,
                   Written{c.buffer}, c.layout(), planner.plan.TableBuffer(),
                   alpha.value, alpha.table, beta.value, beta.table);
  fusion.AppendArguments(launch);
}

double SplitKSeconds(const Planner& planner, double bytes) {
  return planner.figures().LaunchSeconds() +
         planner.figures().MemorySeconds(2 * bytes);
}

}  // namespace clblast::internal
