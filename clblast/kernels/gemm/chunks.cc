#include "clblast/kernels/gemm/chunks.h"

#include <algorithm>
#include <optional>

namespace clblast::internal {
namespace {

// A chunk's size, in tiles and steps of k.
struct Chunk {
  Index items;
  Index row_tiles;
  Index column_tiles;
  Index steps;
};

// The doubles keep products of any sizes from overflowing.
bool Fits(const Chunk& chunk, const Tiling& tiling, Index scratch) {
  const double tasks = 1.0 * chunk.items * chunk.row_tiles * chunk.column_tiles;
  const double rows = chunk.row_tiles * tiling.rows;
  const double columns = chunk.column_tiles * tiling.columns;
  if (tasks * tiling.group_size > Grid::kMaxItems ||
      std::max(rows, columns) > kGiB) {
    return false;
  }
  const double packed = (rows + columns) * chunk.items * chunk.steps *
                        tiling.depth * tiling.packed_bytes;
  return packed + tiling.note_bytes *
                      std::max<double>(tasks, tiling.tasks_to_fill) <=
         scratch;
}

std::optional<Chunk> LargestChunk(const Planner& planner,
                                  const GemmProblem& problem,
                                  const Tiling& tiling) {
  const bool may_cut_k =
      planner.precision != Precision::kHalf && tiling.packed_bytes > 0;
  Chunk chunk = {problem.items, CeilDiv(problem.m(), tiling.rows),
                 CeilDiv(problem.n(), tiling.columns),
                 CeilDiv(problem.k(), tiling.depth)};
  while (!Fits(chunk, tiling, planner.plan.ScratchAvailable())) {
    // Halve the batch, and after that the longest side.
    Index* longest = chunk.items > 1 ? &chunk.items : nullptr;
    Index length = chunk.items > 1 ? kUnbounded : 0;
    const auto consider = [&](Index& count, Index unit) {
      if (count == 1 || count * unit <= length) return;
      longest = &count;
      length = count * unit;
    };
    if (may_cut_k) consider(chunk.steps, tiling.depth);
    consider(chunk.column_tiles, tiling.columns);
    consider(chunk.row_tiles, tiling.rows);
    if (longest == nullptr) return std::nullopt;
    *longest = CeilDiv(*longest, 2);
  }
  return chunk;
}

}  // namespace

bool FitsInChunks(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling) {
  return LargestChunk(planner, problem, tiling).has_value();
}

void ForEachChunk(const Planner& planner, const GemmProblem& problem,
                  const Tiling& tiling,
                  absl::FunctionRef<void(const GemmProblem&)> append) {
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): value() checks.
  const Chunk chunk = LargestChunk(planner, problem, tiling).value();
  const Index m = chunk.row_tiles * tiling.rows;
  const Index n = chunk.column_tiles * tiling.columns;
  const Index k = chunk.steps * tiling.depth;
  for (Index item = 0; item < problem.items; item += chunk.items) {
    for (Index j = 0; j < problem.n(); j += n) {
      for (Index i = 0; i < problem.m(); i += m) {
        for (Index p = 0; p < problem.k(); p += k) {
          const Plan::ScratchScope scope(planner.plan);
          append({problem.alpha.FromItem(item),
                  problem.a.FromItem(item).Block(i, p, m, k),
                  problem.b.FromItem(item).Block(p, j, k, n),
                  p == 0 ? problem.beta.FromItem(item) : Scalar(1),
                  problem.c.FromItem(item).Block(i, j, m, n),
                  std::min(chunk.items, problem.items - item)});
        }
      }
    }
  }
}

}  // namespace clblast::internal
