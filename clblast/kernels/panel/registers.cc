// A GPU's panels whose columns fit the registers of one work-group, some at a
// time. Those are a leaf: the taller the panel, the narrower it must be. One
// launch factors a leaf, and one brings the panel's other columns up to date.

#include <algorithm>

#include "clblast/kernels/panel/lu_registers.cl.h"
#include "clblast/kernels/panel/qr_registers.cl.h"
#include "clblast/kernels/panel/variants.h"

namespace clblast::internal {
namespace {

constexpr Source kLu(kLuRegistersCl, "WORK_ITEMS", "ROWS", "WIDTH", "COLUMNS");
constexpr Source kQr(kQrRegistersCl, "WORK_ITEMS", "ROWS", "WIDTH", "COLUMNS");

// A narrower leaf would take more launches than one for each column.
constexpr Index kMinWidth = 4, kMaxWidth = 32;
// Each leaf's update goes through the whole panel. Beyond these, GEMM is
// faster.
constexpr Index kMaxColumns = 256, kMaxLeaves = 64, kLeavesInBatches = 4;

struct Leaf {
  Index work_items;
  Index rows;  // Of each.
  Index width;
};

Leaf LeafFor(const Planner& planner, Panel::Kind kind, Index rows) {
  const PanelParameters& p = planner.parameters.panel;
  // Two small work-groups serve batches. Each shape is a program, so there are
  // no more.
  Leaf leaf = {rows <= 32 ? 32 : 128, 1, kMaxWidth};
  if (leaf.work_items > p.group_size || rows > leaf.work_items) {
    leaf.work_items = p.group_size;
    leaf.rows = 2;
    while (leaf.rows * leaf.work_items < rows) leaf.rows *= 2;
  }
  // A lone row shares the registers with the pivot's. LU keeps a square of the
  // leaf in local memory, and a little more.
  const auto fits = [&](Index width) {
    return width <= leaf.work_items &&
           width * std::max<Index>(2, leaf.rows) <= p.register_values &&
           (kind == Panel::kLu ? 2 * width * (width + 4) <= p.local_values
                               : SumsFit(p, leaf.work_items, width));
  };
  while (leaf.width >= kMinWidth && !fits(leaf.width)) leaf.width /= 2;
  return leaf;
}

Index Width(const Planner& planner, const Panel& panel) {
  const Leaf leaf = LeafFor(planner, panel.kind, panel.a.rows);
  // Each row also takes registers for its address.
  const Index max_rows = planner.device.register_bytes < kKiB ? 8 : 32;
  if (leaf.width < kMinWidth || leaf.rows > max_rows) return 0;
  if (panel.batch_count > 1) return kLeavesInBatches * leaf.width;
  return std::min(kMaxColumns, kMaxLeaves * leaf.width);
}

void Append(const Planner& planner, const Panel& panel) {
  const bool is_lu = panel.kind == Panel::kLu;
  for (Index column = 0; column < panel.a.columns;) {
    const Leaf leaf = LeafFor(planner, panel.kind, panel.a.rows - column);
    const Index columns_per_group =
        leaf.rows == 1 ? std::min<Index>(leaf.width, 16) : 2;
    const auto add = [&](const char* kernel, Index groups) {
      AddPanelLaunch(planner,
                     (is_lu ? kLu : kQr)
                         .Key(panel.a.type, leaf.work_items, leaf.rows,
                              leaf.width, columns_per_group),
                     kernel, {groups * panel.batch_count, leaf.work_items},
                     panel)
          .Arguments(column);
    };
    const Index end = std::min(column + leaf.width, panel.a.columns);
    const Index groups = CeilDiv(is_lu ? column : 0, columns_per_group) +
                         CeilDiv(panel.a.columns - end, columns_per_group);
    add("FactorLeaf", 1);
    if (groups > 0) add("UpdateBesideLeaf", groups);
    column = end;
  }
}

}  // namespace

const PanelVariant kRegistersPanel = {
    Width, Append, [](const Planner& planner, const Panel& panel) {
      return LeafFor(planner, panel.kind, panel.a.rows).rows > 1;
    }};

}  // namespace clblast::internal
