// The variant for a dense symmetric matrix so small that reading it twice takes
// less than a second launch.

#include <algorithm>

#include "clblast/kernels/matvec/launch.h"
#include "clblast/kernels/matvec/symmetric_rows.cl.h"

namespace clblast::internal {
namespace {

constexpr Source kSymmetricRows(kSymmetricRowsCl, "ROWS", "SLICES", "BURST");

// The least that a GPU reads at once: a work-group's part of each column.
constexpr Index kSectorBytes = 32;
// What a work-item has in flight.
constexpr Index kBurstBytes = 32;

std::optional<MatvecLaunch> PlanLaunch(const Planner& planner,
                                       const MatvecProblem& problem) {
  const MatrixView& a = problem.a;
  const Index group_size = FloorPowerOfTwo(
      std::min<Index>(256, planner.parameters.matvec_down.group_size));
  const Index bytes = a.type.value_bytes(), rows = kSectorBytes / bytes;
  if (planner.device.is_cpu || group_size <= rows ||
      !a.structure.Has(Structure::kMirrored) || a.structure.IsBanded() ||
      a.row_growth != 0 || a.column_growth != 0 ||
      group_size * bytes > planner.device.local_memory_bytes / 2) {
    return std::nullopt;
  }
  const Index slices = group_size / rows, burst = kBurstBytes / bytes;
  return MatvecLaunch{
      kSymmetricRows.Key(a.type, rows, slices, burst),
      "MatvecSymmetricRows",
      {CeilDiv(a.rows, rows), group_size},
      {AsStored(a).layout(), problem.x.layout(), problem.y.layout()},
      1,
      2 * ReadSeconds(planner, a) +
          CeilDiv(a.rows, slices * burst) * planner.figures().LatencySeconds()};
}

}  // namespace

const MatvecVariant kSymmetricRowsMatvec = kVariantOf<PlanLaunch>;

}  // namespace clblast::internal
