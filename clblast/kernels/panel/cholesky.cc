// The panels of a Cholesky factorisation.

#include <algorithm>

#include "clblast/kernels/panel/cholesky_registers.cl.h"
#include "clblast/kernels/panel/cholesky_serial.cl.h"
#include "clblast/kernels/panel/variants.h"
#include "clblast/kernels/solve/solve.h"

namespace clblast::internal {
namespace {

constexpr Source kSerial(kCholeskySerialCl, "SIDE", "LANES");
constexpr Source kRegisters(kCholeskyRegistersCl, "WORK_ITEMS", "WIDTH");

constexpr Index kWidth = 64;
// Matrices up to this size have a program of their own, for batches.
constexpr Index kSmallSide = 32;

// One work-item factors the diagonal block, and all cores solve for the rest.
void AppendSerially(const Planner& planner, const MatrixView& a,
                    const MatrixView& info, Index first, Index batch_count) {
  MatrixView block = a.Block(first, first, kWidth, kWidth);
  planner.plan
      .Add(kSerial.Key(a.type, kWidth, planner.Lanes(a.type)), "FactorBlock",
           {batch_count, 1})
      .Arguments(Written{a.buffer}, block.layout(), Written{info.buffer},
                 info.layout(), first);
  if (first + kWidth >= a.rows) return;
  block.structure = {kUnbounded, 0, 0, Structure::kConjugated};
  AppendMatrixSolve(planner, 1.0, block,
                    a.Block(first + kWidth, first, a.rows, kWidth).Transposed(),
                    batch_count);
}

}  // namespace

Index CholeskyWidth(const Planner& planner) {
  const PanelParameters& p = planner.parameters.panel;
  if (p.group_size == 1) return kWidth;
  return FloorPowerOfTwo(
      std::min({kWidth, p.group_size / 2, p.register_values}));
}

void AppendCholeskyPanel(const Planner& planner, const MatrixView& a,
                         const MatrixView& info, Index first,
                         Index batch_count) {
  if (planner.parameters.panel.group_size == 1) {
    return AppendSerially(planner, a, info, first, batch_count);
  }
  Index width = CholeskyWidth(planner), work_items = 2 * width;
  if (a.rows <= kSmallSide && kSmallSide <= width) {
    width = work_items = kSmallSide;
  }
  // Each takes as many rows below the block as are in it.
  const auto groups_for = [&](Index column) {
    return std::max<Index>(1, CeilDiv(a.rows - column, width) - 1);
  };
  const Index groups = groups_for(first);
  const Index all = groups + (first > 0 && groups_for(first - width) > 1);
  planner.plan
      .Add(kRegisters.Key(a.type, work_items, width), "FactorPanel",
           {all * batch_count, work_items})
      .Arguments(Written{a.buffer}, a.layout(), Written{info.buffer},
                 info.layout(), first, groups, all);
}

}  // namespace clblast::internal
