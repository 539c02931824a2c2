// A CPU's panels: one work-item goes down the columns in vectors.

#include <algorithm>

#include "clblast/kernels/panel/lu_serial.cl.h"
#include "clblast/kernels/panel/qr_serial.cl.h"
#include "clblast/kernels/panel/variants.h"

namespace clblast::internal {
namespace {

constexpr Source kLu(kLuSerialCl, "LANES");
constexpr Source kQr(kQrSerialCl, "LANES");

// A wider panel spares launches, but leaves the other cores idle for longer.
constexpr Index kMinWidth = 8, kMaxWidth = 64;

Index Width(const Planner& planner, const Panel& panel) {
  if (!planner.parameters.panel.is_serial) return 0;
  const Index column_bytes = panel.a.type.BytesOf(panel.a.rows);
  return std::clamp(
      FloorPowerOfTwo(planner.device.CachedOperandBytes() / column_bytes),
      kMinWidth, kMaxWidth);
}

void Append(const Planner& planner, const Panel& panel) {
  const DataType type = panel.a.type;
  const auto& source = panel.kind == Panel::kLu ? kLu : kQr;
  AddPanelLaunch(planner, source.Key(type, planner.Lanes(type)),
                 "FactorSerially", {panel.batch_count, 1}, panel);
}

}  // namespace

const PanelVariant kSerialPanel = {
    Width, Append, [](const Planner&, const Panel&) { return true; }};

}  // namespace clblast::internal
