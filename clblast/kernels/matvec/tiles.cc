// The variant for GPUs that reads a dense or packed matrix of any structure
// once, in tiles.

#include <algorithm>

#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kTiles = {
    "matvec/tiles",
#include "clblast/kernels/matvec/tiles.cl.inc"
    ,
    {"WGS", "LANES", "RUNS", "STRIP", "DOWN", "ACROSS", "CPU"}};

// How the tile kernel goes through the stored, column-major matrix S.
struct Tiling {
  MatrixView stored;
  bool down;    // It computes S x.
  bool across;  // It computes S^T x.
  Index group_size;
  Index lanes;
  Index runs;
  Index strip;
  Index rows;
  Index columns;

  Index row_tiles() const { return CeilDiv(stored.rows, rows); }
  Index column_tiles() const { return CeilDiv(stored.columns, columns); }
  Index down_slices() const { return down ? column_tiles() : 0; }
  Index slices() const { return down_slices() + (across ? row_tiles() : 0); }
};

Tiling ChooseTiling(const Planner& planner, const MatrixView& a) {
  const DeviceInfo& device = planner.device;
  const bool mirrored = a.structure.Has(Structure::kMirrored);
  const MatrixView stored = AsStored(a);
  // Enough groups to fill the device, and none too small to be worth its start.
  const Index wanted_groups =
      device.compute_units * (a.structure.IsGeneral() ? 8 : 32);
  const Index min_elements = 2 * kKiB;
  // The most columns whose sums fit half of the local memory.
  const auto strip_limit = [&](Index group_size) {
    return std::max<Index>(1, device.local_memory_bytes / 2 /
                                  (group_size * ValueBytes(planner.precision)));
  };

  if (mirrored || a.IsColumnMajor()) {
    const MatvecDownParameters& p = planner.parameters.matvec_down;
    const Index strip =
        std::min<Index>(device.is_cpu ? 4 : 8, strip_limit(p.wgs));
    const Index rows = p.wgs * p.wpt;
    const Index slices = CeilDiv(wanted_groups, CeilDiv(stored.rows, rows));
    const Index columns =
        std::max({CeilDiv(stored.columns, slices), Index{16},
                  std::min<Index>(min_elements / std::min(rows, stored.rows),
                                  min_elements / 64)});
    return {stored, true, mirrored,
            p.wgs,  p.vw, p.wpt / p.vw,
            strip,  rows, RoundUp(columns, strip)};
  }
  const MatvecAcrossParameters& p = planner.parameters.matvec_across;
  const Index strip = std::min(p.wpt, strip_limit(p.wgs));
  const Index columns = RoundUp(CeilDiv(min_elements, stored.rows), strip);
  const Index slices = CeilDiv(wanted_groups, CeilDiv(stored.columns, columns));
  const Index rows = std::max(CeilDiv(stored.rows, slices), 8 * kKiB);
  return {stored, false, true,  p.wgs,
          p.vw,   1,     strip, RoundUp(rows, p.wgs * p.vw),
          columns};
}

}  // namespace

bool TryTiledMatvec(const Planner& planner, const MatvecProblem& problem,
                    bool in_place) {
  // Short rows are better summed by one item each, in one launch.
  if (problem.a.structure.IsBanded() || problem.a.columns < 32) {
    return false;
  }
  const Tiling t = ChooseTiling(planner, problem.a);
  if (planner.device.is_cpu && t.group_size == 1) return false;
  const Grid grid = {t.row_tiles() * t.column_tiles(), t.group_size};
  if (!MatvecLauncher::Fits(planner, problem, t.slices(), in_place, grid)) {
    return false;
  }
  MatvecLauncher launcher(planner, problem, t.slices(), in_place);
  launcher.Launch(ProgramKey(kTiles, planner.precision,
                             {t.group_size, t.lanes, t.runs, t.strip, t.down,
                              t.across, planner.device.is_cpu}),
                  "MatvecTiles", grid,
                  {t.stored.layout(), problem.x.layout(), problem.y.layout(),
                   t.rows, t.columns, t.row_tiles(), t.down_slices()});
  launcher.Finish();
  return true;
}

}  // namespace clblast::internal
