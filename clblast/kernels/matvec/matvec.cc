#include "clblast/kernels/matvec/matvec.h"

#include <algorithm>

#include "clblast/kernels/common/launch_blocks.h"
#include "clblast/kernels/gemm/sum_slices.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kRows = {"matvec/rows",
#include "clblast/kernels/matvec/rows.cl.inc"
                                 ,
                                 {"WGS", "WPT"}};

constexpr ProgramSource kTiles = {
    "matvec/tiles",
#include "clblast/kernels/matvec/tiles.cl.inc"
    ,
    {"WGS", "LANES", "RUNS", "STRIP", "DOWN", "ACROSS", "CPU"}};

// An argument of both kernels.
struct MatvecLayout {
  MatrixLayout a;
  VectorLayout x;
  VectorLayout y;
  Index partial_sums;  // The byte in scratch, or -1 to write y.
  Index tile_rows;
  Index tile_columns;
  Index row_tiles;
  Index first_across_slice;
};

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
  const MatrixView stored = a.IsColumnMajor() ? a : a.Transposed();
  // Enough groups to fill the device, and none too small to be worth its start.
  const Index wanted_groups = device.compute_units * (device.is_cpu ? 1 : 8) *
                              (a.structure.IsGeneral() ? 1 : 4);
  const Index min_elements = device.is_cpu ? 64 * kKiB : 2 * kKiB;
  // The most columns whose sums fit half of the local memory.
  const auto strip_limit = [&](Index group_size) {
    return std::max<Index>(1, device.local_memory_bytes / 2 /
                                  (group_size * ValueBytes(planner.precision)));
  };

  if (mirrored || a.IsColumnMajor()) {
    const MatvecDownParameters& p = planner.parameters.matvec_down;
    const Index strip =
        std::min(device.is_cpu ? 4 : 8, static_cast<int>(strip_limit(p.wgs)));
    const Index rows = p.wgs * p.wpt;
    const Index slices = CeilDiv(wanted_groups, CeilDiv(stored.rows, rows));
    const Index columns =
        std::max({CeilDiv(stored.columns, slices), Index{16},
                  std::min<Index>(min_elements / std::min(rows, stored.rows),
                                  min_elements / 64)});
    // A mirrored matrix's transpose is itself, or else its conjugate.
    const bool conjugates =
        !a.IsColumnMajor() && a.structure.Has(Structure::kHermitian);
    return {conjugates ? stored.Conjugated() : stored,
            true,
            mirrored,
            p.wgs,
            p.vw,
            p.wpt / p.vw,
            strip,
            rows,
            RoundUp(columns, strip)};
  }
  const MatvecAcrossParameters& p = planner.parameters.matvec_across;
  const Index strip = std::min(p.wpt, strip_limit(p.wgs));
  const Index columns = RoundUp(CeilDiv(min_elements, stored.rows), strip);
  const Index slices = CeilDiv(wanted_groups, CeilDiv(stored.columns, columns));
  const Index rows =
      std::max(CeilDiv(stored.rows, slices), std::max(min_elements, 8 * kKiB));
  return {stored, false, true,  p.wgs,
          p.vw,   1,     strip, RoundUp(rows, p.wgs * p.vw),
          columns};
}

// A product with several slices, or in place, goes through scratch.
class Launcher {
 public:
  Launcher(const Planner& planner, const MatvecProblem& problem, Index slices,
           bool in_place)
      : planner_(planner),
        problem_(problem),
        scope_(planner.plan),
        slices_{-1, slices} {
    if (slices == 1 && !in_place) return;
    slices_.first_byte = planner.plan.AllocateScratch(
        slices * problem.y.size * ValueBytes(planner.precision), 1);
  }

  void Launch(const ProgramKey& program, const char* kernel, const Grid& grid,
              MatvecLayout layout) {
    const bool writes_y = slices_.first_byte < 0;
    layout.partial_sums = slices_.first_byte;
    planner_.plan.Add(program, kernel, grid)
        .Arguments(problem_.a.buffer, problem_.x.buffer,
                   Written{writes_y ? problem_.y.buffer : Buffer::Scratch()},
                   layout, problem_.alpha, problem_.beta);
  }

  void Finish() {
    if (slices_.first_byte < 0) return;
    const VectorView& y = problem_.y;
    AppendSumSlices(planner_, slices_, problem_.alpha, problem_.beta,
                    ColumnMajor(y.buffer, y.offset, 1, y.size, y.stride));
  }

 private:
  const Planner& planner_;
  const MatvecProblem& problem_;
  const Plan::ScratchScope scope_;
  Slices slices_;
};

bool TryTiles(const Planner& planner, const MatvecProblem& problem,
              bool in_place) {
  // Short rows are better summed by one item each, in one launch.
  const Index min_columns =
      planner.device.is_cpu && problem.a.IsColumnMajor() ? 1 : 32;
  if (problem.a.structure.IsBanded() || problem.a.columns < min_columns) {
    return false;
  }
  const Tiling t = ChooseTiling(planner, problem.a);
  const Index groups = t.row_tiles() * t.column_tiles();
  const Index scratch_bytes =
      t.slices() * problem.y.size * ValueBytes(planner.precision);
  if (groups > Grid::kMaxItems / t.group_size ||
      ((t.slices() > 1 || in_place) &&
       scratch_bytes > planner.plan.ScratchAvailable())) {
    return false;
  }
  Launcher launcher(planner, problem, t.slices(), in_place);
  launcher.Launch(ProgramKey(kTiles, planner.precision,
                             {t.group_size, t.lanes, t.runs, t.strip, t.down,
                              t.across, planner.device.is_cpu}),
                  "MatvecTiles", {groups, t.group_size},
                  {t.stored.layout(), problem.x.layout(), problem.y.layout(), 0,
                   t.rows, t.columns, t.row_tiles(), t.down_slices()});
  launcher.Finish();
  return true;
}

void AppendRows(const Planner& planner, const MatvecProblem& problem,
                bool in_place) {
  const MatvecParameters& p = planner.parameters.matvec;
  const ProgramKey program(kRows, planner.precision, {p.wgs, p.wpt});
  Launcher launcher(planner, problem, 1, in_place);
  ForEachLaunchBlock(
      problem.a.rows, 1, 1, {p.wgs * p.wpt, 1, p.wgs},
      [&](const LaunchBlock& block) {
        launcher.Launch(
            program, "MatvecRows", block.grid,
            {problem.a.Block(block.row, 0, block.rows, problem.a.columns)
                 .layout(),
             problem.x.layout(),
             problem.y.Slice(block.row, block.rows).layout(), 0, 0, 0, 0, 0});
      });
  launcher.Finish();
}

void Append(const Planner& planner, const MatvecProblem& problem,
            bool in_place) {
  if (!TryTiles(planner, problem, in_place)) {
    AppendRows(planner, problem, in_place);
  }
}

}  // namespace

void AppendMatvec(const Planner& planner, const MatvecProblem& problem) {
  if (problem.alpha != 0.0) return Append(planner, problem, /*in_place=*/false);
  if (problem.beta == 1.0) return;
  MatvecProblem no_terms = problem;
  no_terms.a.columns = 0;
  AppendRows(planner, no_terms, /*in_place=*/false);
}

void AppendMatvecInPlace(const Planner& planner, const MatrixView& a,
                         const VectorView& x) {
  // Results wait in scratch. If they do not all fit, those go first that no
  // other row needs.
  const Index rows =
      planner.plan.ScratchAvailable() / ValueBytes(planner.precision);
  const Index parts = CeilDiv(x.size, rows);
  for (Index part = 0; part < parts; ++part) {
    const Index first =
        (a.structure.upper == 0 ? parts - 1 - part : part) * rows;
    Append(
        planner,
        {1.0, a.Block(first, 0, rows, a.columns), x, 0.0, x.Slice(first, rows)},
        /*in_place=*/true);
  }
}

void AppendEveryMatvec(const Planner& planner) {
  const VectorView x = PlaceholderVector(64);
  const MatrixView general = PlaceholderMatrix(64, 64);
  MatrixView symmetric = general;
  symmetric.structure = {kUnbounded, 0, 0, Structure::kMirrored};
  for (const MatrixView& a : {general, general.Transposed(), symmetric}) {
    AppendMatvec(planner, {1.0, a, x, 0.0, x});
  }
  AppendRows(planner, {1.0, general, x, 0.0, x}, /*in_place=*/false);
}

}  // namespace clblast::internal
