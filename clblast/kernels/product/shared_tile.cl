// Writes the portable kernels' accumulators through local memory, so that
// neighbours write neighbouring rows, at any edge and alignment.
//
// ROUNDS  the parts in which the tile's columns pass through, and in which the
//         K_SLICES are added up

#include "clblast/kernels/product/register_tile.cl"

#define ROUND_COLUMNS CEIL_DIV(TILE_N, ROUNDS)
#define ROUND_SIZE (TILE_M * ROUND_COLUMNS)

// The work-items down a column of a round, and the columns that they take at a
// time. Each has a row, so one test of its range serves edges and triangles.
#define DOWN                               \
  (WORK_ITEMS % TILE_M == 0   ? TILE_M     \
   : TILE_M % WORK_ITEMS == 0 ? WORK_ITEMS \
                              : GROUP_M)
#define ACROSS (WORK_ITEMS / DOWN)
// A fused epilogue is long.
#define IN_ROW MIN(FUSED ? 4 : 8 / PARTS, CEIL_DIV(ROUND_COLUMNS, ACROSS))

#include "clblast/kernels/common/output_row.cl"

// Lays one round's accumulators out in `work`, for TotalInRound().
INLINE void ShareAccumulators(Value accumulators[ITEM_COLUMNS][ITEM_ROWS],
                              int round, local Value* work) {
  const int2 item = ItemPosition();
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    const uint column = TileColumn(item, j) - round * ROUND_COLUMNS;
    if (ROUNDS > 1 && column >= ROUND_COLUMNS) continue;
    local Value* to = work + KSlice() * ROUND_SIZE + column * TILE_M;
    UNROLL for (int i = 0; i < ITEM_ROWS; i += VECTOR_M) {
      RowRun run;
      UNROLL for (int v = 0; v < VECTOR_M; ++v) run.at[v] =
          accumulators[j][i + v];
      *(local RowRun*)(to + TileRow(item, i)) = run;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

// Of element `e` of a round, which is column-major.
INLINE Value TotalInRound(const local Value* work, int e) {
  Value total = work[e];
  UNROLL for (int slice = 1; slice < K_SLICES; ++slice) {
    total += work[slice * ROUND_SIZE + e];
  }
  return total;
}

// Writes this work-item's elements of a round's row, with which `output`
// starts.
INLINE void StoreRow(Output output, const local Value* work) {
  const int2 part = StoredPart(output.c);
  NO_UNROLL for (int first = LocalId() / DOWN; first < part.y;
                 first += IN_ROW * ACROSS) {
    int columns[IN_ROW];
    Value sums[IN_ROW];
    UNROLL for (int i = 0; i < IN_ROW; ++i) {
      columns[i] = i * ACROSS;
      const bool exists = ROUND_COLUMNS % (IN_ROW * ACROSS) == 0 ||
                          first + columns[i] < ROUND_COLUMNS;
      sums[i] =
          exists ? TotalInRound(work, (first + columns[i]) * TILE_M) : ZERO;
    }
    StoreInRow(OutputBlock(output, 0, first, 1, ROUND_COLUMNS), part - first,
               columns, sums, IN_ROW);
  }
}

// Writes the tile if it `is_needed`. `work` has K_SLICES * ROUND_SIZE values,
// and is free again after a barrier.
INLINE void StoreThroughLocal(Output output, bool is_needed,
                              Value accumulators[ITEM_COLUMNS][ITEM_ROWS],
                              local Value* work) {
  // CPUs' compilers take barriers in a loop better than in a branch.
  const int columns = is_needed ? output.c.columns : 0;
  NO_UNROLL for (int round = 0; round * ROUND_COLUMNS < columns; ++round) {
    barrier(CLK_LOCAL_MEM_FENCE);
    ShareAccumulators(accumulators, round, work);
    const int rows = output.c.rows;
    NO_UNROLL for (int row = LocalId() % DOWN; row < rows; row += DOWN) {
      StoreRow(
          OutputBlock(output, row, round * ROUND_COLUMNS, 1, ROUND_COLUMNS),
          work + row);
      if (DOWN == TILE_M) break;
    }
  }
}
