#include "clblast/kernels/reduce/reduce.h"

#include <algorithm>

#include "clblast/kernels/reduce/reduce.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kReduce(kReduceCl, "FIRST_GROUP", "SECOND_GROUP", "LANES",
                         "CPU");

// At least the size of the kernels' Partial.
constexpr Index kPartialBytes = 32;
// The vectors that a work-item reads at a time.
constexpr Index kUnroll = 4;

struct ReduceLayout {
  VectorLayout x;
  VectorLayout y;
  Reduction reduction;
  Index span;  // The elements that one group takes.
  Index groups;
  Index first_partial;
  Index result_offset;
};

const char* FirstStageOf(Reduction reduction) {
  if (reduction == Reduction::kDot) return "ReduceProducts";
  if (reduction == Reduction::kNorm) return "ReduceSquares";
  return reduction < Reduction::kNorm ? "ReduceValues" : "ReduceExtremes";
}

}  // namespace

void AppendReduction(const Planner& planner, Reduction reduction,
                     const VectorView& result, const VectorView& x,
                     const VectorView& y) {
  const ReduceParameters& p = planner.parameters.reduce;
  const DeviceInfo& device = planner.device;
  const ProgramKey program =
      kReduce.Key(x.type, p.first_group_size, p.second_group_size,
                  planner.Lanes(x.type), device.is_cpu);
  // A short vector takes one group, and so one launch. A long one takes at
  // least 256, which keeps the sums short and a work-item's count of steps
  // exact in a float.
  const Index step = p.first_group_size * planner.Lanes(x.type) * kUnroll;
  const Index min_span = device.is_cpu ? 64 * kKiB : 2 * step;
  const Index max_groups = std::max<Index>(
      256, device.compute_units *
               CeilDiv(1024, std::max<Index>(64, p.first_group_size)));
  const Index span =
      RoundUp(std::max(min_span, CeilDiv(x.size, max_groups)), step);
  const Index groups = CeilDiv(x.size, span);

  const Plan::ScratchScope scope(planner.plan);
  const bool has_second_stage = groups > 1;
  const ReduceLayout layout = {
      x.layout(),
      y.layout(),
      reduction,
      span,
      groups,
      has_second_stage ? planner.plan.AllocateScratch(groups, kPartialBytes)
                       : 0,
      result.offset};
  planner.plan
      .Add(program, FirstStageOf(reduction), {groups, p.first_group_size})
      .Arguments(x.buffer, y.buffer,
                 Written{has_second_stage ? Buffer::Scratch() : result.buffer},
                 layout);
  if (!has_second_stage) return;
  planner.plan.Add(program, "ReducePartials", {1, p.second_group_size})
      .Arguments(Buffer::Scratch(), Written{result.buffer}, layout);
}

void AppendEveryReduction(const Planner& planner, DataType type) {
  AppendReduction(planner, Reduction::kSum, PlaceholderVector(type, 1),
                  PlaceholderVector(type, 1));
}

}  // namespace clblast::internal
