// The CPU's two variants: one for small general matrices, and one that cuts a
// dense or packed matrix of any structure into a few tall tiles.

#include <algorithm>
#include <numeric>

#include "clblast/kernels/matvec/cpu.cl.h"
#include "clblast/kernels/matvec/launch.h"
#include "clblast/kernels/product/cpu_small.h"

namespace clblast::internal {
namespace {

constexpr Source kCpu(kCpuCl, "LANES", "ROWS", "STRIP", "DOWN", "ACROSS");

// Less of a column, or fewer columns, read slowly.
constexpr Index kMinColumnBytes = 2 * kKiB, kMinColumns = 16;
// The least where they spare a launch.
constexpr Index kBriefColumnBytes = 512;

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
    return {
        false,    true, p.group_size, p.lanes, 32 * kKiB / a.type.value_bytes(),
        p.columns};
  }
  // Eight streams keep the memory busy, if half of the registers hold their
  // factors and sums.
  const Index per_column = a.type.parts() * (mirrored ? 2 : 1);
  const MatvecDownParameters& p = planner.parameters.matvec_down;
  const Index strip =
      std::min<Index>(8, planner.device.VectorRegisters() / 2 / per_column);
  return {true, mirrored, p.group_size, p.lanes, p.rows, strip};
}

// A core reads about 8 bytes in a cycle.
double CyclesToRead(const MatrixView& stored, const Shape& shape) {
  return 1.0 * std::max(stored.rows, shape.lanes) * stored.columns *
         stored.type.bytes() / 8;
}

// Into how many pieces a tile can be cut between its results.
Index PiecesOf(const MatrixView& tile, const Shape& shape) {
  if (shape.down && shape.across) return 1;
  return shape.down ? tile.rows * tile.type.bytes() / kMinColumnBytes
                    : tile.columns / kMinColumns;
}

struct Tiling {
  Index rows;
  Index columns;
};

// A brief call loses less by short columns than by a second launch, so each of
// its tiles has whole rows.
std::optional<Tiling> BriefTiling(const Planner& planner,
                                  const MatrixView& stored, const Shape& shape,
                                  double cycles) {
  const Index cores = planner.CoresFor(cycles);
  const Index tiles =
      std::min(cores, stored.rows * stored.type.bytes() / kBriefColumnBytes);
  if (shape.across || !stored.structure.IsGeneral() ||
      cycles >= 2 * cores * planner.CyclesToLaunch() || tiles <= cores / 2 ||
      tiles < CeilDiv(stored.rows, shape.max_rows)) {
    return std::nullopt;
  }
  return Tiling{RoundUp(CeilDiv(stored.rows, tiles), shape.lanes),
                stored.columns};
}

Tiling ChooseTiling(const Planner& planner, const MatrixView& stored,
                    const Shape& shape, double cycles) {
  if (const auto brief = BriefTiling(planner, stored, shape, cycles)) {
    return *brief;
  }
  const Index bytes = stored.type.bytes();
  const Index cores = planner.CoresFor(cycles);
  // Smaller tiles even out a triangle, and make up for a lack of pieces.
  const bool are_small = !stored.structure.IsGeneral() ||
                         (TaskQueue::MayDiffer(cores) &&
                          PiecesOf(stored, shape) < TaskQueue::kMaxPieces);
  const Index wanted =
      are_small ? TaskQueue::SmallTasksFor(cores) : TaskQueue::TasksFor(cores);

  // A cut between results needs no second launch, but short columns read
  // slowly, above all from beyond the caches.
  const bool is_large =
      1.0 * stored.rows * stored.columns * bytes > 16.0 * kMiB * cores;
  const Index min_rows = is_large       ? shape.max_rows
                         : shape.across ? shape.max_rows / 2
                                        : kMinColumnBytes / bytes;
  Index row_tiles = CeilDiv(stored.rows, shape.max_rows);
  if (RoundUp(row_tiles, wanted) * min_rows <= stored.rows) {
    row_tiles = RoundUp(row_tiles, wanted);
  }
  const Index column_tiles =
      RoundUp(shape.across ? CeilDiv(stored.columns, shape.max_rows) : 1,
              wanted / std::gcd(wanted, row_tiles));
  return {RoundUp(CeilDiv(stored.rows, row_tiles), shape.lanes),
          RoundUp(CeilDiv(stored.columns, column_tiles), kMinColumns)};
}

MatrixView AsColumn(const VectorView& vector) {
  const MatrixView column =
      ColumnMajor(vector.buffer, vector.type, vector.offset, 1, vector.size,
                  vector.stride)
          .Transposed();
  return vector.conjugated != 0 ? column.Conjugated() : column;
}

bool Takes(const Planner& planner, const MatrixView& a) {
  return planner.device.is_cpu && !a.structure.IsBanded() &&
         ShapeFor(planner, a).group_size == 1;
}

template <auto kFunction>
auto AsSmallProduct(const Planner& planner, const MatvecProblem& p) {
  return kFunction(planner, {p.alpha, p.a, AsColumn(p.x), p.beta, AsColumn(p.y),
                             ShapeFor(planner, p.a).lanes});
}

MatvecOffer OfferSmall(const Planner& planner, const MatvecProblem& problem) {
  if (problem.is_in_place || !Takes(planner, problem.a)) return {};
  return {AsSmallProduct<CpuSmallSeconds>(planner, problem)};
}

std::optional<MatvecLaunch> PlanLaunch(const Planner& planner,
                                       const MatvecProblem& problem) {
  if (!Takes(planner, problem.a)) return std::nullopt;
  const Shape shape = ShapeFor(planner, problem.a);
  const MatrixView stored = AsStored(problem.a);
  const double cycles = CyclesToRead(stored, shape);
  const auto [rows, columns] = ChooseTiling(planner, stored, shape, cycles);
  const Index row_tiles = CeilDiv(stored.rows, rows);
  const Index column_tiles = CeilDiv(stored.columns, columns);
  const Index down_splits = shape.down ? column_tiles : 0;
  const Index tiles = row_tiles * column_tiles;
  const TaskQueue queue(planner, tiles, cycles,
                        PiecesOf(stored.Block(0, 0, rows, columns), shape));
  // In cycles.
  constexpr double kPerVector = 1.5, kPerColumn = 12;
  return MatvecLaunch{
      kCpu.Key(stored.type, shape.lanes, RoundUp(shape.max_rows, 16),
               shape.strip, shape.down, shape.across),
      "MatvecCpu",
      queue.grid(),
      {stored.layout(), problem.x.layout(), problem.y.layout(), rows, columns,
       row_tiles, down_splits},
      down_splits + (shape.across ? row_tiles : 0),
      planner.CpuSeconds(
          stored.type,
          stored.columns *
              (kPerColumn + kPerVector * CeilDiv(stored.rows, shape.lanes))),
      /*may_overwrite_x=*/tiles == 1,
      queue};
}

}  // namespace

const MatvecVariant kCpuSmallMatvec = {OfferSmall,
                                       AsSmallProduct<AppendCpuSmall>};
const MatvecVariant kCpuMatvec = kVariantOf<PlanLaunch>;

}  // namespace clblast::internal
