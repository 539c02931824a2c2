// Panels of any height, shared among many work-groups. No work-group may wait
// for another, so a launch ends wherever all must agree: once for each column
// of LU, and twice for each of QR.

#include <algorithm>

#include "clblast/kernels/panel/lu_columns.cl.h"
#include "clblast/kernels/panel/qr_columns.cl.h"
#include "clblast/kernels/panel/variants.h"

namespace clblast::internal {
namespace {

constexpr Source kLu(kLuColumnsCl, "WORK_ITEMS", "WIDTH");
constexpr Source kQr(kQrColumnsCl, "WORK_ITEMS", "WIDTH");

// Every work-group reads what all have left in scratch.
constexpr Index kMaxGroups = 256;

// A work-item has a row in its registers.
Index Width(const Planner& planner, const Panel& panel) {
  return std::clamp<Index>(planner.parameters.panel.register_values / 2, 4,
                           panel.kind == Panel::kLu ? 32 : 16);
}

// The work-groups for one panel of the batch.
Index GroupsFor(const Planner& planner, const Panel& panel, Index work_items) {
  // No less than either kernel takes for a work-group.
  const Index bytes =
      panel.a.type.BytesOf(4 * (Width(planner, panel) + 1)) * panel.batch_count;
  return std::clamp<Index>(std::min(CeilDiv(panel.a.rows, work_items),
                                    planner.plan.ScratchAvailable() / bytes),
                           1, kMaxGroups);
}

void AppendLu(const Planner& planner, const Panel& panel) {
  const DataType type = panel.a.type;
  const Index width = Width(planner, panel);
  const Index work_items = planner.parameters.panel.group_size;
  const Index groups = GroupsFor(planner, panel, work_items);
  const MatrixView copies = planner.ScratchMatrix(
      type, width + 1, 2 * (groups + 1), panel.batch_count);
  for (Index j = -1; j < panel.a.columns; ++j) {
    AddPanelLaunch(planner, kLu.Key(type, work_items, width), "EliminateColumn",
                   {groups * panel.batch_count, work_items}, panel)
        .Arguments(copies.buffer, copies.layout(), j);
  }
}

void AppendQr(const Planner& planner, const Panel& panel) {
  const PanelParameters& p = planner.parameters.panel;
  const DataType type = panel.a.type;
  const Index width = Width(planner, panel);
  Index work_items = p.group_size;
  while (work_items > 1 && !SumsFit(p, work_items, width)) work_items /= 2;
  const Index groups = GroupsFor(planner, panel, work_items);
  const MatrixView partials =
      planner.ScratchMatrix(type, groups, width + 3, panel.batch_count);
  const auto add = [&](const char* kernel, Index j) {
    AddPanelLaunch(planner, kQr.Key(type, work_items, width), kernel,
                   {groups * panel.batch_count, work_items}, panel)
        .Arguments(partials.buffer, partials.layout(), j);
  };
  add("MeasureColumn", 0);
  for (Index j = 0; j < panel.a.columns; ++j) {
    add("FindReflector", j);
    add("ApplyReflector", j);
  }
}

}  // namespace

const PanelVariant kColumnsPanel = {
    Width,
    [](const Planner& planner, const Panel& panel) {
      const Plan::ScratchScope scope(planner.plan);
      (panel.kind == Panel::kLu ? AppendLu : AppendQr)(planner, panel);
    },
    [](const Planner&, const Panel&) { return false; }};

}  // namespace clblast::internal
