#include "clblast/kernels/panel/panel.h"

#include <algorithm>

#include "clblast/kernels/pack/copy.h"
#include "clblast/kernels/panel/variants.h"

namespace clblast::internal {
namespace {

// The fastest first. The last takes every panel.
constexpr const PanelVariant* kVariants[] = {&kSerialPanel, &kRegistersPanel,
                                             &kColumnsPanel};

bool NeedsCopy(const PanelVariant& variant, const Planner& planner,
               const Panel& panel) {
  return !panel.a.IsColumnMajor() && variant.needs_column_major(planner, panel);
}

Index WidthIn(const PanelVariant& variant, const Planner& planner,
              const Panel& panel) {
  const Index width = variant.width(planner, panel);
  if (width == 0 || !NeedsCopy(variant, planner, panel)) return width;
  return std::min(width, planner.plan.ScratchAvailable() /
                             panel.a.type.BytesOf(panel.a.rows) /
                             panel.batch_count);
}

const PanelVariant& VariantFor(const Planner& planner, const Panel& panel) {
  return **std::find_if(std::begin(kVariants), std::end(kVariants),
                        [&](const PanelVariant* variant) {
                          return WidthIn(*variant, planner, panel) > 0;
                        });
}

}  // namespace

Index PanelWidth(const Planner& planner, const Panel& panel) {
  return WidthIn(VariantFor(planner, panel), planner, panel);
}

void AppendPanel(const Planner& planner, const Panel& panel) {
  const PanelVariant& variant = VariantFor(planner, panel);
  if (!NeedsCopy(variant, planner, panel)) {
    return variant.append(planner, panel);
  }
  const Plan::ScratchScope scope(planner.plan);
  const MatrixView& a = panel.a;
  Panel packed = panel;
  packed.a =
      planner.ScratchMatrix(a.type, a.rows, a.columns, panel.batch_count);
  AppendCopy(planner, a, packed.a, 1.0, panel.batch_count);
  variant.append(planner, packed);
  AppendCopy(planner, packed.a, a, 1.0, panel.batch_count);
}

void AppendEveryPanel(const Planner& planner, DataType type) {
  const MatrixView one = PlaceholderMatrix(type, 1, 1);
  // This leaves out what a CPU needs only if one column is more than its
  // scratch.
  for (Index rows = 32; rows <= 16 * kKiB; rows *= 2) {
    for (const Panel::Kind kind : {Panel::kLu, Panel::kQr}) {
      AppendPanel(planner, {kind, PlaceholderMatrix(type, rows, 1), one});
    }
  }
  for (const Index side : {Index{1}, CholeskyWidth(planner) + 1}) {
    AppendCholeskyPanel(planner, PlaceholderMatrix(type, side, side), one, 0,
                        1);
  }
  AppendRowSwaps(planner, one, one, 0, Order::kForwards, 1);
  AppendFindZero(planner, one, one, 1);
  AppendReciprocals(planner, one, one);
}

}  // namespace clblast::internal
