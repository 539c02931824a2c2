// Writes the portable kernels' sums straight from their registers, where a tile
// needs no checks.

#ifndef CLBLAST_KERNELS_GEMM_WHOLE_TILE_CL_
#define CLBLAST_KERNELS_GEMM_WHOLE_TILE_CL_

#include "clblast/kernels/gemm/register_tile.cl"

INLINE bool IsWholeAlignedTile(Output output) {
  const size_t address_bits =
      (size_t)output.c.data | output.c.column_stride * sizeof(Element);
  return IsWholeTile(output, MWG, NWG) &&
         (HALF || address_bits % RUN_ALIGNMENT(VWM) == 0);
}

INLINE void StoreRun(global Element* to, const Value values[VWM]) {
#if !HALF
  RowRun run;
  UNROLL for (int v = 0; v < VWM; ++v) run.at[v] = values[v];
  *(global RowRun*)to = run;
#else
  UNROLL for (int v = 0; v < VWM; ++v) Store(to + v, values[v]);
#endif
}

INLINE void StoreWholeTile(Output output, Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  const int2 item = ItemPosition();
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    global Element* column =
        output.c.data + TileColumn(item, j) * output.c.column_stride;
    UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
      sums[j][i] = Scale(output.alpha, sums[j][i]);
    }
    if (!IsZero(output.beta)) {
      UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
        sums[j][i] += Scale(output.beta, Load(column + TileRow(item, i)));
      }
    }
    UNROLL for (int i = 0; i < ITEM_ROWS; i += VWM) {
      StoreRun(column + TileRow(item, i), sums[j] + i);
    }
  }
}

#endif  // CLBLAST_KERNELS_GEMM_WHOLE_TILE_CL_
