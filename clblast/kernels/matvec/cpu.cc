// The CPU variant: a few tall tiles of a dense or packed matrix of any
// structure. A small general one goes to the direct GEMM kernel.

#include <algorithm>
#include <numeric>

#include "clblast/kernels/gemm/cpu_direct.h"
#include "clblast/kernels/matvec/launch.h"

namespace clblast::internal {
namespace {

constexpr ProgramSource kCpu = {"matvec/cpu",
#include "clblast/kernels/matvec/cpu.cl.inc"
                                ,
                                {"LANES", "ROWS", "STRIP", "DOWN", "ACROSS"}};

// How the kernel goes through the stored, column-major matrix S.
struct Shape {
  bool down;    // It computes S x.
  bool across;  // It computes S^T x.
  Index group_size;
  Index lanes;
  Index max_rows;
  Index strip;
};

Shape ShapeFor(const Planner& planner, const MatrixView& a) {
  const bool mirrored = a.structure.Has(Structure::kMirrored);
  if (!mirrored && !a.IsColumnMajor()) {
    const MatvecAcrossParameters& p = planner.parameters.matvec_across;
    return {false, true, p.wgs, p.vw, 32 * kKiB / ValueBytes(planner.precision),
            p.wpt};
  }
  // Eight streams keep the memory busy, if half of the registers hold their
  // factors and sums.
  const Index per_column =
      (IsComplex(planner.precision) ? 2 : 1) * (mirrored ? 2 : 1);
  const MatvecDownParameters& p = planner.parameters.matvec_down;
  const Index strip =
      std::min<Index>(8, planner.device.VectorRegisters() / 2 / per_column);
  return {true, mirrored, p.wgs, p.vw, p.wpt, strip};
}

// The tiles, of which a group takes one, or a pair if they are a triangle's.
struct Tiling {
  Index rows;
  Index columns;
  Index tiles_per_group;
};

Tiling ChooseTiling(const Planner& planner, const MatrixView& stored,
                    const Shape& shape) {
  // A core reads about 8 bytes in a cycle.
  const Index bytes = ElementBytes(planner.precision);
  const Index cores = planner.CoresFor(
      1.0 * std::max(stored.rows, shape.lanes) * stored.columns * bytes / 8);
  const Index tiles_per_group =
      cores > 1 && !stored.structure.IsGeneral() ? 2 : 1;
  const Index wanted = cores * tiles_per_group;

  // A cut between results needs no second launch, but short columns read
  // slowly, above all from beyond the caches.
  const bool is_large =
      1.0 * stored.rows * stored.columns * bytes > 16.0 * kMiB * cores;
  const Index min_rows = is_large       ? shape.max_rows
                         : shape.across ? shape.max_rows / 2
                                        : 2 * kKiB / bytes;
  Index row_tiles = CeilDiv(stored.rows, shape.max_rows);
  if (RoundUp(row_tiles, wanted) * min_rows <= stored.rows) {
    row_tiles = RoundUp(row_tiles, wanted);
  }
  const Index column_tiles =
      RoundUp(shape.across ? CeilDiv(stored.columns, shape.max_rows) : 1,
              wanted / std::gcd(wanted, row_tiles));
  return {RoundUp(CeilDiv(stored.rows, row_tiles), shape.lanes),
          RoundUp(CeilDiv(stored.columns, column_tiles), 16), tiles_per_group};
}

MatrixView AsColumn(const VectorView& vector) {
  const MatrixView column =
      ColumnMajor(vector.buffer, vector.offset, 1, vector.size, vector.stride)
          .Transposed();
  return vector.conjugated != 0 ? column.Conjugated() : column;
}

}  // namespace

bool TryCpuMatvec(const Planner& planner, const MatvecProblem& problem,
                  bool in_place) {
  if (!planner.device.is_cpu || problem.a.structure.IsBanded()) return false;
  const Shape shape = ShapeFor(planner, problem.a);
  if (shape.group_size > 1) return false;
  const auto& [alpha, a, x, beta, y] = problem;
  if (!in_place &&
      TryCpuDirectGemm(planner, {alpha, a, AsColumn(x), beta, AsColumn(y)},
                       shape.lanes)) {
    return true;
  }
  const MatrixView stored = AsStored(a);
  const auto [rows, columns, tiles_per_group] =
      ChooseTiling(planner, stored, shape);
  const Index row_tiles = CeilDiv(stored.rows, rows);
  const Index column_tiles = CeilDiv(stored.columns, columns);
  const Index down_slices = shape.down ? column_tiles : 0;
  const Index slices = down_slices + (shape.across ? row_tiles : 0);
  const Index tiles = row_tiles * column_tiles;
  const Grid grid = {CeilDiv(tiles, tiles_per_group), 1};
  // A lone tile can overwrite x.
  const bool must_wait = in_place && tiles > 1;
  if (!MatvecLauncher::Fits(planner, problem, slices, must_wait, grid)) {
    return false;
  }
  MatvecLauncher launcher(planner, problem, slices, must_wait);
  launcher.Launch(ProgramKey(kCpu, planner.precision,
                             {shape.lanes, RoundUp(shape.max_rows, 16),
                              shape.strip, shape.down, shape.across}),
                  "MatvecCpu", grid,
                  {stored.layout(), x.layout(), y.layout(), rows, columns,
                   row_tiles, down_slices});
  launcher.Finish();
  return true;
}

}  // namespace clblast::internal
