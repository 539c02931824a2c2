#include "clblast/kernels/reduce/reduce.h"

#include <algorithm>

namespace clblast::internal {
namespace {

constexpr ProgramSource kReduce = {"reduce/reduce",
#include "clblast/kernels/reduce/reduce.cl.inc"
                                   ,
                                   {"WGS1", "WGS2", "LANES", "CPU"}};

// At least the size of the kernels' Partial.
constexpr Index kPartialBytes = 32;
// The vectors that an item reads at a time.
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
  const ProgramKey program(kReduce, planner.precision,
                           {p.wgs1, p.wgs2, planner.Lanes(), device.is_cpu});
  // A short vector takes one group, and so one launch. A long one takes at
  // least 256, which keeps the sums short and an item's count of steps exact in
  // a float.
  const Index step = p.wgs1 * planner.Lanes() * kUnroll;
  const Index min_span = device.is_cpu ? 64 * kKiB : 2 * step;
  const Index max_groups = std::max<Index>(
      256, device.compute_units * CeilDiv(1024, std::max<Index>(64, p.wgs1)));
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
  planner.plan.Add(program, FirstStageOf(reduction), {groups, p.wgs1})
      .Arguments(x.buffer, y.buffer,
                 Written{has_second_stage ? Buffer::Scratch() : result.buffer},
                 layout);
  if (!has_second_stage) return;
  planner.plan.Add(program, "ReducePartials", {1, p.wgs2})
      .Arguments(Buffer::Scratch(), Written{result.buffer}, layout);
}

void AppendEveryReduction(const Planner& planner) {
  AppendReduction(planner, Reduction::kSum, PlaceholderVector(1),
                  PlaceholderVector(1));
}

}  // namespace clblast::internal
