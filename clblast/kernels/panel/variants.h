// The ways to factor a panel. Each has a kernel for LU and one for QR.

#ifndef CLBLAST_KERNELS_PANEL_VARIANTS_H_
#define CLBLAST_KERNELS_PANEL_VARIANTS_H_

#include "clblast/kernels/panel/panel.h"

namespace clblast::internal {

struct PanelVariant {
  // As PanelWidth(), or 0 if it takes no panel so tall.
  Index (*width)(const Planner& planner, const Panel& panel);
  void (*append)(const Planner& planner, const Panel& panel);
  // If so, it is given a copy of a panel that is not.
  bool (*needs_column_major)(const Planner& planner, const Panel& panel);
};

extern const PanelVariant kSerialPanel, kRegistersPanel, kColumnsPanel;

// Adds a launch with the arguments that PANEL_PARAMETERS names in panel.cl.
inline Launch& AddPanelLaunch(const Planner& planner, const ProgramKey& program,
                              const char* kernel, const Grid& grid,
                              const Panel& panel) {
  return planner.plan.Add(program, kernel, grid)
      .Arguments(Written{panel.a.buffer}, panel.a.layout(),
                 Written{panel.scalars.buffer}, panel.scalars.layout(),
                 Written{panel.info.buffer}, panel.info.layout(), panel.first);
}

// Whether the local memory holds the `Sums` of sums.cl, and a little more.
inline bool SumsFit(const PanelParameters& p, Index work_items, Index width) {
  return (width + 1) * (work_items + 2 * CeilDiv(work_items, 16) + 2) <=
         p.local_values;
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_PANEL_VARIANTS_H_
