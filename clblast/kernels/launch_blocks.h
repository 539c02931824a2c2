// Covers a batch of matrices with a work-group for each tile: in one launch,
// unless that would be more work-items than drivers take.

#ifndef CLBLAST_KERNELS_LAUNCH_BLOCKS_H_
#define CLBLAST_KERNELS_LAUNCH_BLOCKS_H_

#include <algorithm>

#include "clblast/core/plan.h"

namespace clblast::internal {

struct TileGrid {
  Index rows;
  Index columns;
  Index group_size;
};

// The part of the batch that one launch covers.
struct LaunchBlock {
  MatrixView Of(const MatrixView& matrix) const {
    return matrix.FromEntry(entry).Block(row, column, rows, columns);
  }

  Index entry;
  Index row;
  Index column;
  Index rows;
  Index columns;
  Grid grid;
};

template <typename Append>
void ForEachLaunchBlock(Index rows, Index columns, Index batch_count,
                        const TileGrid& tile, Append append) {
  const Index max_groups = Grid::kMaxWorkItems / tile.group_size;
  const Index row_tiles = std::min(CeilDiv(rows, tile.rows), max_groups);
  const Index column_tiles =
      std::min(CeilDiv(columns, tile.columns), max_groups / row_tiles);
  const Index max_entries = max_groups / row_tiles / column_tiles;
  for (Index entry = 0; entry < batch_count; entry += max_entries) {
    for (Index j = 0; j < columns; j += column_tiles * tile.columns) {
      for (Index i = 0; i < rows; i += row_tiles * tile.rows) {
        const Index m = std::min(rows - i, row_tiles * tile.rows);
        const Index n = std::min(columns - j, column_tiles * tile.columns);
        const Index groups = std::min(max_entries, batch_count - entry) *
                             CeilDiv(m, tile.rows) * CeilDiv(n, tile.columns);
        append(LaunchBlock{entry, i, j, m, n, {groups, tile.group_size}});
      }
    }
  }
}

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_LAUNCH_BLOCKS_H_
