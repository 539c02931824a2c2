#include "clblast/kernels/gemm/tiling.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "clblast/kernels/product/split_k.h"

namespace clblast::internal {
namespace {

// A chunk's size, in batch entries and in tiles along m, n and k.
struct Chunk {
  Index entries, m, n, k;
};

double TilesOf(const GemmProblem& problem, const Tiling& tiling) {
  return 1.0 * CeilDiv(problem.m(), tiling.tile_m) *
         CeilDiv(problem.n(), tiling.tile_n) * problem.batch_count;
}

// The doubles keep products of any sizes from overflowing.
bool Fits(const Chunk& chunk, const GemmProblem& problem, const Tiling& tiling,
          Index scratch) {
  const double tasks = 1.0 * chunk.entries * chunk.m * chunk.n;
  const double m = chunk.m * tiling.tile_m, n = chunk.n * tiling.tile_n,
               k = chunk.k * tiling.tile_k;
  const double packed = (m + n) * k * chunk.entries * tiling.packed_bytes;
  const double accumulators =
      k < problem.k() ? m * n * chunk.entries * problem.c.type.value_bytes()
                      : 0;
  const double workspace =
      tiling.workspace_bytes * std::max<double>(tasks, tiling.tasks_to_fill);
  return tasks * tiling.group_size <= Grid::kMaxWorkItems &&
         std::max(m, n) <= kGiB && packed + accumulators + workspace <= scratch;
}

// A GPU that drives a display is reset after a launch of a second or two. This
// leaves room for kernels that reach a quarter of the device's rate.
bool IsTooLong(const Chunk& chunk, const Planner& planner,
               const GemmProblem& problem, const Tiling& tiling) {
  constexpr double kMaxSeconds = 0.25;
  const double tasks = 1.0 * chunk.entries * chunk.m * chunk.n;
  const double units = planner.device.compute_units;
  // With no more tasks than compute units, fewer would take as long.
  return !planner.device.is_cpu && tasks > units &&
         tasks * tiling.tile_m * tiling.tile_n * chunk.k * tiling.tile_k *
                 planner.figures().MultiplyAddSeconds(&Figures::vector_mflops,
                                                      problem.a.type) >
             kMaxSeconds * units;
}

// With a narrow C, sums that wait in scratch would take one more program.
bool MayCutK(const GemmProblem& problem, const Tiling& tiling) {
  return (!problem.c.type.is_converted() || tiling.always_cuts_k) &&
         tiling.packed_bytes > 0;
}

std::optional<Chunk> LargestChunk(const Planner& planner,
                                  const GemmProblem& problem,
                                  const Tiling& tiling) {
  Chunk chunk = {problem.batch_count, CeilDiv(problem.m(), tiling.tile_m),
                 CeilDiv(problem.n(), tiling.tile_n),
                 CeilDiv(problem.k(), tiling.tile_k)};
  while (true) {
    const bool fits =
        Fits(chunk, problem, tiling, planner.plan.ScratchAvailable());
    if (fits && !IsTooLong(chunk, planner, problem, tiling)) return chunk;
    // Halve the batch, and after that the longest side.
    Index* longest = chunk.entries > 1 ? &chunk.entries : nullptr;
    Index length = chunk.entries > 1 ? kUnbounded : 0;
    const auto consider = [&](Index& count, Index unit) {
      if (count == 1 || count * unit <= length) return;
      longest = &count;
      length = count * unit;
    };
    consider(chunk.n, tiling.tile_n);
    consider(chunk.m, tiling.tile_m);
    if (MayCutK(problem, tiling) && !fits) consider(chunk.k, tiling.tile_k);
    if (longest == nullptr) return std::nullopt;
    *longest = CeilDiv(*longest, 2);
  }
}

// Takes `k` steps at a time. Their sums wait in scratch, so that the epilogue
// sees each once, when it is finished.
void AppendInLayers(const Planner& planner, const GemmProblem& problem, Index k,
                    absl::FunctionRef<void(const GemmProblem&)> append) {
  const auto& [alpha, a, b, beta, c, batch_count, fusion] = problem;
  MatrixView accumulators = planner.ScratchMatrix(c.type.accumulator(), c.rows,
                                                  c.columns, batch_count);
  accumulators.structure = c.structure;
  accumulators.structure.flags = 0;
  for (Index p = 0; p < problem.k(); p += k) {
    const Plan::ScratchScope scope(planner.plan);
    append({Scalar(1), a.Block(0, p, a.rows, k), b.Block(p, 0, k, b.columns),
            Scalar(p == 0 ? 0 : 1), accumulators, batch_count});
  }
  AppendSplitKReduction(planner,
                        {accumulators.type.BytesOf(accumulators.offset), 1},
                        alpha, beta, c, batch_count, fusion);
}

bool TileFits(const Planner& planner, const GemmProblem& problem,
              const Tiling& tiling) {
  if (tiling.packed_bytes == 0 && tiling.workspace_bytes == 0) return true;
  const auto fits = [&](Index steps) {
    return Fits({1, 1, 1, steps}, problem, tiling,
                planner.plan.ScratchAvailable());
  };
  return fits(CeilDiv(problem.k(), tiling.tile_k)) ||
         (MayCutK(problem, tiling) && fits(1));
}

double SecondsInSplits(const Planner& planner, const GemmProblem& problem,
                       const Tiling& tiling, const TileCost& cost, Index splits,
                       Index depth) {
  if (!TileFits(planner, problem, tiling)) return kNever;
  const Figures& figures = planner.figures();
  const double m = problem.m(), n = problem.n(), k = problem.k(),
               count = problem.batch_count;

  // Each compute unit takes a task at a time, so the last wave may be nearly
  // empty. A triangle has half of the work.
  const double tasks =
      TilesOf(problem, tiling) * splits * (problem.IsUneven() ? 0.5 : 1);
  const double waves = std::ceil(tasks / planner.device.compute_units);
  const double step = tiling.tile_m * tiling.tile_n +
                      cost.load * (tiling.tile_m + tiling.tile_n);
  const double arithmetic =
      waves * step * (depth + cost.extra_steps) *
      figures.MultiplyAddSeconds(cost.rate, problem.a.type);
  const double memory = figures.MemorySeconds(
      count *
      (m * k * problem.a.type.bytes_per_element() +
       n * k * problem.b.type.bytes() + m * n * problem.c.type.bytes()));
  const double stalls =
      (cost.start_stalls + cost.stalls * depth / tiling.tile_k) *
      figures.LatencySeconds();
  return figures.LaunchSeconds() + std::max(arithmetic, memory) + stalls +
         (splits == 1
              ? 0
              : SplitKSeconds(planner, m * n * count * splits *
                                           problem.c.type.value_bytes()));
}

}  // namespace

std::pair<Index, Index> SplitK(const Planner& planner,
                               const GemmProblem& problem,
                               const Tiling& tiling) {
  // Every estimate comes here, so it divides no more than it must.
  const std::pair whole(Index{1}, RoundUp(problem.k(), tiling.tile_k));
  if (problem.k() < 2 * tiling.min_split_k || problem.alpha.Is(0)) return whole;
  const double tiles = TilesOf(problem, tiling);
  if (2 * tiles > tiling.tasks_to_fill) return whole;
  const Index bytes = problem.m() * problem.n() * problem.batch_count *
                      problem.c.type.value_bytes();
  const Index room = planner.plan.ScratchAvailable() -
                     tiling.workspace_bytes * tiling.tasks_to_fill;
  const Index splits = std::max<Index>(
      1, std::min<Index>({static_cast<Index>(tiling.tasks_to_fill / tiles),
                          problem.k() / tiling.min_split_k, room / bytes}));
  const Index depth = RoundUp(CeilDiv(problem.k(), splits), tiling.tile_k);
  return {CeilDiv(problem.k(), depth), depth};
}

double TaskSeconds(const Planner& planner, const GemmProblem& problem,
                   const Tiling& tiling, const TileCost& cost) {
  const auto [splits, depth] = SplitK(planner, problem, tiling);
  return SecondsInSplits(planner, problem, tiling, cost, splits, depth);
}

TimedTiling SplitIfItPays(const Planner& planner, const GemmProblem& problem,
                          Tiling tiling, const TileCost& cost) {
  TimedTiling best = {tiling, kNever};
  for (Index last_splits = 0; last_splits != 1;) {
    const auto [splits, depth] = SplitK(planner, problem, tiling);
    if (splits != last_splits) {
      const double seconds =
          SecondsInSplits(planner, problem, tiling, cost, splits, depth);
      if (seconds <= best.seconds) best = {tiling, seconds};
    }
    last_splits = splits;
    // From 12 tasks for each unit, to 6, 3, 2 and 1. Never to 4: a unit often
    // holds three at once, and the fourth would run alone.
    const Index units = planner.device.compute_units,
                per_unit = tiling.tasks_to_fill / units;
    tiling.tasks_to_fill = per_unit > 1 ? CeilDiv(per_unit, 2) * units : 1;
  }
  return best;
}

void ForEachChunk(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling,
                  absl::FunctionRef<void(const GemmProblem&)> append) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): value() checks.
  const Chunk chunk = LargestChunk(planner, problem, tiling).value();
  const Index m = chunk.m * tiling.tile_m, n = chunk.n * tiling.tile_n,
              k = chunk.k * tiling.tile_k;
  // Copying the views would show in a small product's time.
  if (m >= problem.m() && n >= problem.n() && k >= problem.k() &&
      chunk.entries == problem.batch_count) {
    const Plan::ScratchScope scope(planner.plan);
    return append(problem);
  }
  for (Index entry = 0; entry < problem.batch_count; entry += chunk.entries) {
    for (Index j = 0; j < problem.n(); j += n) {
      for (Index i = 0; i < problem.m(); i += m) {
        const Plan::ScratchScope scope(planner.plan);
        const GemmProblem part = {
            problem.alpha.FromEntry(entry),
            problem.a.FromEntry(entry).Block(i, 0, m, problem.k()),
            problem.b.FromEntry(entry).Block(0, j, problem.k(), n),
            problem.beta.FromEntry(entry),
            problem.c.FromEntry(entry).Block(i, j, m, n),
            std::min(chunk.entries, problem.batch_count - entry),
            problem.fusion.From(entry, i, j)};
        k < problem.k() ? AppendInLayers(planner, part, k, append)
                        : append(part);
      }
    }
  }
}

}  // namespace clblast::internal
