#include "clblast/kernels/product/cpu_small.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "clblast/kernels/product/cpu_small.cl.h"
#include "clblast/kernels/task_queue.h"
#include "clblast/kernels/variant.h"

namespace clblast::internal {
namespace {

constexpr Source kCpuSmall(kCpuSmallCl, "LANES", "HEIGHT", "WIDTH", "ALONG_K");

struct Placement {
  std::int32_t offset, row_stride, column_stride;
};

// POCL takes longer over a call's arguments than a small product does. One
// vector of ints halves the time of a launch.
struct SmallLayout {
  Placement a, b, c;
  std::int32_t m, n, k;
  std::int32_t conjugates_a, conjugates_b;
  // A work-group's part of C. They share out either the rows or the columns.
  std::int32_t group_rows, group_columns;
};
static_assert(sizeof(SmallLayout) == sizeof(cl_int16));

bool FitsPlacement(const MatrixView& view) {
  return !view.type.is_converted() && view.structure.IsGeneral() &&
         view.batch_table == kNoTable && view.row_growth == 0 &&
         view.column_growth == 0 &&
         std::max({view.offset, view.rows, view.columns,
                   std::abs(view.row_stride), std::abs(view.column_stride)}) <=
             std::numeric_limits<std::int32_t>::max();
}

// Whether the elements of each column, or of each row, are neighbours.
bool RunsDown(const MatrixView& view) {
  return view.row_stride == 1 || view.rows == 1;
}
bool RunsAcross(const MatrixView& view) {
  return view.column_stride == 1 || view.columns == 1;
}

// One way through a product, or through its transpose. cpu_small.cl explains
// the tile, whose accumulators fill three quarters of the vector registers.
struct Way {
  bool is_transposed;
  bool is_along_k;
  Index height;
  Index width;
  double cycles;
};

double Cycles(const Planner& planner, const SmallProduct& product,
              const Way& way) {
  const auto& [alpha, a, b, beta, c, lanes] = product;
  if (way.is_along_k ? !RunsAcross(a) || !RunsDown(b) : !RunsDown(a)) {
    return kNever;
  }
  const Index m = c.rows, k = a.columns;
  const double n = c.columns;

  // A is read in pieces, again for each few columns, so it must stay in the
  // cache, unless its runs are so short that it is read once and in order.
  const bool is_read_in_order =
      n <= way.width && (way.is_along_k ? k <= 4 * lanes : m <= lanes);
  // A real vector's product reads A once, and best along its rows.
  const bool is_read_once = n == 1 && !a.type.is_complex();
  const Index max_bytes = planner.device.CachedOperandBytes() *
                          (is_read_once ? (way.is_along_k ? 4 : 2) : 1);
  if (!is_read_in_order && 1.0 * m * k * a.type.bytes() > max_bytes) {
    return kNever;
  }

  const auto vectors = [&](Index size) -> double {
    return CeilDiv(size, product.lanes);
  };
  const double stores = 2 * n * (RunsDown(c) ? vectors(m) : m);
  if (way.is_along_k) {
    constexpr double kPerVector = 0.7, kAddingLanes = 2.5;
    return stores + std::max(m, way.height) * n *
                        (kPerVector * vectors(k) + kAddingLanes);
  }
  // With few accumulators, each multiply-add waits for the one before.
  const double terms = std::max(1.5, vectors(m)) * std::max(2.0, n) * k;
  // A tile of one complex vector cannot hide the shuffles that part it.
  return stores + (way.height == 1 ? terms : terms / 2);
}

Way FastestWay(const Planner& planner, const SmallProduct& product) {
  const auto& [alpha, a, b, beta, c, lanes] = product;
  const MatrixView at = a.Transposed(), bt = b.Transposed(),
                   ct = c.Transposed();
  const SmallProduct transpose = {alpha, bt, at, beta, ct, lanes};
  const Index registers = planner.device.VectorRegisters() / a.type.parts();
  Way best = {false, false, 1, 1, kNever};
  for (const bool is_along_k : {false, true}) {
    for (const bool is_transposed : {false, true}) {
      Way way = {is_transposed, is_along_k,
                 is_along_k ? std::min(lanes, registers / 4)
                            : TileVectors(planner.device, a.type),
                 is_along_k ? 3 : 6, 0};
      way.cycles = Cycles(planner, is_transposed ? transpose : product, way);
      if (way.cycles < best.cycles) best = way;
    }
  }
  return best;
}

// A queue's arguments would slow the smallest products. So where cores may
// differ, a long one has many work-groups, which the driver deals out.
Index GroupsFor(const Planner& planner, double cycles) {
  const Index cores = planner.CoresFor(cycles);
  if (!TaskQueue::MayDiffer(cores)) return cores;
  return std::clamp<double>(cycles / Planner::kCyclesToWake, cores, 16 * cores);
}

}  // namespace

double CpuSmallSeconds(const Planner& planner, const SmallProduct& product) {
  if (product.alpha == 0.0 || !FitsPlacement(product.a) ||
      !FitsPlacement(product.b) || !FitsPlacement(product.c)) {
    return kNever;
  }
  return planner.figures().LaunchSeconds() / 2 +
         planner.CpuSeconds(product.a.type,
                            FastestWay(planner, product).cycles);
}

void AppendCpuSmall(const Planner& planner, const SmallProduct& product) {
  const Way way = FastestWay(planner, product);
  const MatrixView a = way.is_transposed ? product.b.Transposed() : product.a;
  const MatrixView b = way.is_transposed ? product.a.Transposed() : product.b;
  const MatrixView c = way.is_transposed ? product.c.Transposed() : product.c;
  const Index wanted =
      GroupsFor(planner, way.cycles * (a.type.is_complex() ? 4 : 1));
  const Index tile_rows = way.height * (way.is_along_k ? 1 : product.lanes);
  Index rows = c.rows, columns = c.columns, groups = 1;
  if (wanted > 1 && rows > std::max(columns, tile_rows)) {
    rows = std::min(rows, RoundUp(CeilDiv(rows, wanted), product.lanes));
    groups = CeilDiv(c.rows, rows);
  } else if (wanted > 1) {
    columns = std::min(columns, RoundUp(CeilDiv(columns, wanted), 3));
    groups = CeilDiv(c.columns, columns);
  }
  const auto narrow = [](Index n) { return static_cast<std::int32_t>(n); };
  const auto place = [&](const MatrixView& view) {
    return Placement{narrow(view.offset),
                     RunsDown(view) ? 1 : narrow(view.row_stride),
                     narrow(view.column_stride)};
  };
  const ProgramKey program = kCpuSmall.Key(a.type, product.lanes, way.height,
                                           way.width, way.is_along_k);
  planner.plan.Add(program, "GemmCpuDirect", {groups, 1})
      .Arguments(a.buffer, b.buffer, Written{c.buffer},
                 SmallLayout{place(a), place(b), place(c), narrow(c.rows),
                             narrow(c.columns), narrow(a.columns),
                             a.structure.Has(Structure::kConjugated),
                             b.structure.Has(Structure::kConjugated),
                             narrow(rows), narrow(columns)},
                 ScalarPair{product.alpha, product.beta});
}

}  // namespace clblast::internal
