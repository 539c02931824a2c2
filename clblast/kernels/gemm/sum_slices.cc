#include "clblast/kernels/gemm/sum_slices.h"

#include <algorithm>

namespace clblast::internal {
namespace {

constexpr ProgramSource kSumSlices = {"gemm/sum_slices",
#include "clblast/kernels/gemm/sum_slices.cl.inc"
                                      ,
                                      {"ROWS", "WAYS"}};

}  // namespace

void AppendSumSlices(const Planner& planner, const Slices& slices,
                     const Factor& alpha, const Factor& beta,
                     const MatrixView& c, Index items) {
  const Index group_size =
      FloorPowerOfTwo(std::min<Index>(256, planner.device.max_group_size));
  // One item would take long over many slices, with the rest of a GPU idle.
  const Index ways = !planner.device.is_cpu && slices.count >= 16
                         ? CeilDiv(group_size, 16)
                         : 1;
  const Index rows = group_size / ways;
  planner.plan
      .Add(ProgramKey(kSumSlices, planner.precision, {rows, ways}), "SumSlices",
           {items * CeilDiv(c.rows * c.columns, rows), group_size})
      .Arguments(Buffer::Scratch(), slices.first_byte, slices.count,
                 Written{c.buffer}, c.layout(), planner.plan.TableBuffer(),
                 alpha.value, alpha.table, beta.value, beta.table);
}

}  // namespace clblast::internal
