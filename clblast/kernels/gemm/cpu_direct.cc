#include "clblast/kernels/gemm/cpu_direct.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

namespace clblast::internal {
namespace {

constexpr ProgramSource kCpuDirect = {"gemm/cpu_direct",
#include "clblast/kernels/gemm/cpu_direct.cl.inc"
                                      ,
                                      {"LANES", "HEIGHT", "WIDTH", "ALONG_K"},
                                      /*needs_hopper_target=*/false,
                                      /*can_rehearse=*/true};

constexpr Index kMaxNumber = std::numeric_limits<std::int32_t>::max();
constexpr double kNever = std::numeric_limits<double>::infinity();

struct Placement {
  std::int32_t offset, row_stride, column_stride;
};

// POCL takes longer over a call's arguments than a small product does, and
// least long over one vector of ints.
struct DirectLayout {
  Placement a, b, c;
  std::int32_t m, n, k;
  std::int32_t conjugates_a, conjugates_b;
  // A group's part of C. Groups share out either the rows or the columns.
  std::int32_t group_rows, group_columns;
};
static_assert(sizeof(DirectLayout) == sizeof(cl_int16));

bool FitsPlacement(const MatrixView& view) {
  return view.structure.IsGeneral() && view.batch_table == kNoTable &&
         view.row_growth == 0 && view.column_growth == 0 &&
         std::max({view.offset, view.rows, view.columns,
                   std::abs(view.row_stride), std::abs(view.column_stride)}) <=
             kMaxNumber;
}

bool Supports(const Planner& planner, const GemmProblem& problem) {
  return planner.precision != Precision::kHalf && problem.items == 1 &&
         !problem.alpha.Is(0) && FitsPlacement(problem.a) &&
         FitsPlacement(problem.b) && FitsPlacement(problem.c);
}

// Whether the elements of each column, or of each row, are neighbours.
bool RunsDown(const MatrixView& view) {
  return view.row_stride == 1 || view.rows == 1;
}
bool RunsAcross(const MatrixView& view) {
  return view.column_stride == 1 || view.columns == 1;
}

// The kernel's macros, which cpu_direct.cl explains.
struct Tile {
  Index lanes;
  Index height;
  Index width;
  bool is_along_k;

  Index rows() const { return is_along_k ? height : height * lanes; }
  // Some processors divide 64 bits very slowly.
  double Vectors(Index size) const {
    const std::uint32_t before_last = static_cast<std::uint32_t>(size - 1) /
                                      static_cast<std::uint32_t>(lanes);
    return before_last + 1;
  }
};

// The sums fill three quarters of the vector registers.
Tile TileFor(const Planner& planner, Index lanes, bool is_along_k) {
  const Index registers =
      planner.device.VectorRegisters() / (IsComplex(planner.precision) ? 2 : 1);
  return is_along_k ? Tile{lanes, std::min(lanes, registers / 4), 3, true}
                    : Tile{lanes, registers / 8, 6, false};
}

// Of a core that multiplies two real vectors in a cycle.
double Cycles(const Planner& planner, const GemmProblem& problem,
              const Tile& tile) {
  const Index m = problem.m(), k = problem.k();
  const double n = problem.n();
  if (tile.is_along_k ? !RunsAcross(problem.a) || !RunsDown(problem.b)
                      : !RunsDown(problem.a)) {
    return kNever;
  }
  // A is read in pieces, again for each few columns, so it must stay in the
  // cache. Other kernels are slow on runs so short that A is read in order.
  const bool is_read_in_order =
      n <= tile.width &&
      (tile.is_along_k ? k <= 4 * tile.lanes : m <= tile.lanes);
  const double a_bytes = 1.0 * m * k * ValueBytes(planner.precision);
  // A real vector's product reads A once, and best along its rows.
  const bool is_read_once = n == 1 && !IsComplex(planner.precision);
  const Index max_bytes = planner.device.CachedOperandBytes() *
                          (is_read_once ? (tile.is_along_k ? 4 : 2) : 1);
  if (!is_read_in_order && a_bytes > max_bytes) return kNever;
  const double stores = 2 * n * (RunsDown(problem.c) ? tile.Vectors(m) : m);
  if (tile.is_along_k) {
    const double adding_lanes = 2.5;
    return stores + std::max(m, tile.height) * n *
                        (0.7 * tile.Vectors(k) + adding_lanes);
  }
  // With few sums, each waits for its last term.
  const double terms = std::max(1.5, tile.Vectors(m)) * std::max(2.0, n) * k;
  // A tile of one complex vector cannot hide the shuffles that part it.
  return stores + (tile.height == 1 ? terms : terms / 2);
}

// What the CPU's other kernels would take. They pack, or for a C of few lines
// go through the runs of the large operand once for each.
double CyclesElsewhere(const GemmProblem& problem, const Tile& tile) {
  const double m = problem.m(), n = problem.n(), k = problem.k();
  const double packing =
      (m + n) * k / 3 + n * (20 + tile.Vectors(problem.m()) * (k / 2 + 7));
  const MatrixView& large = m >= n ? problem.a : problem.b;
  const Index run = large.row_stride == 1 ? large.rows : large.columns;
  const double streaming = 1.5 * m * n * k / run * (tile.Vectors(run) + 8);
  const double longer_launch = 4000;
  return longer_launch +
         (std::min(m, n) <= 8 ? std::min(packing, streaming) : packing);
}

void Append(const Planner& planner, const GemmProblem& problem,
            const Tile& tile, Index cores) {
  const auto& [alpha, a, b, beta, c, items] = problem;
  Index rows = c.rows, columns = c.columns, groups = 1;
  if (cores > 1 && rows > std::max(columns, tile.rows())) {
    rows = std::min(rows, RoundUp(CeilDiv(rows, cores), tile.lanes));
    groups = CeilDiv(c.rows, rows);
  } else if (cores > 1) {
    columns = std::min(columns, RoundUp(CeilDiv(columns, cores), 3));
    groups = CeilDiv(c.columns, columns);
  }
  const auto narrow = [](Index n) { return static_cast<std::int32_t>(n); };
  const auto place = [&](const MatrixView& view) {
    return Placement{narrow(view.offset),
                     RunsDown(view) ? 1 : narrow(view.row_stride),
                     narrow(view.column_stride)};
  };
  const ProgramKey program(
      kCpuDirect, planner.precision,
      {tile.lanes, tile.height, tile.width, tile.is_along_k});
  planner.plan.Add(program, "GemmCpuDirect", {groups, 1})
      .Arguments(a.buffer, b.buffer, Written{c.buffer},
                 DirectLayout{place(a), place(b), place(c), narrow(c.rows),
                              narrow(c.columns), narrow(a.columns),
                              a.structure.Has(Structure::kConjugated),
                              b.structure.Has(Structure::kConjugated),
                              narrow(rows), narrow(columns)},
                 ScalarPair{alpha.value, beta.value});
}

}  // namespace

bool TryCpuDirectGemm(const Planner& planner, const GemmProblem& problem,
                      Index lanes) {
  if (!Supports(planner, problem)) return false;
  const GemmProblem transposed = problem.Transposed();
  const Tile tiles[] = {TileFor(planner, lanes, /*is_along_k=*/false),
                        TileFor(planner, lanes, /*is_along_k=*/true)};
  double least = CyclesElsewhere(problem, tiles[0]);
  const GemmProblem* best_problem = nullptr;
  const Tile* best_tile = nullptr;
  for (const Tile& tile : tiles) {
    for (const GemmProblem* form : {&problem, &transposed}) {
      const double cycles = Cycles(planner, *form, tile);
      if (cycles >= least) continue;
      least = cycles;
      best_problem = form;
      best_tile = &tile;
    }
  }
  if (best_problem == nullptr) return false;
  Append(planner, *best_problem, *best_tile,
         planner.CoresFor(least * (IsComplex(planner.precision) ? 4 : 1)));
  return true;
}

}  // namespace clblast::internal
