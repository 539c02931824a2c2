// The work of one item in the portable kernels. A team of MDIMC x NDIMC items
// owns MWG x NWG of C, and a group has WAYS teams. An item's rows come in runs
// of VWM and its columns in runs of VWN, interleaved with those of its
// neighbours.

#ifndef CLBLAST_KERNELS_GEMM_REGISTER_TILE_CL_
#define CLBLAST_KERNELS_GEMM_REGISTER_TILE_CL_

#include "clblast/kernels/gemm/task.cl"

#ifndef WAYS
#define WAYS 1
#endif

#define ITEMS (MDIMC * NDIMC * WAYS)
#define ITEM_ROWS (MWG / MDIMC)
#define ITEM_COLUMNS (NWG / NDIMC)

// Runs are aligned so that they move with the widest loads and stores.
#define RUN_ALIGNMENT(width) MIN(16, (width) * sizeof(Value))
typedef struct ALIGNED(RUN_ALIGNMENT(VWM)) {
  Value at[VWM];
} RowRun;
typedef struct ALIGNED(RUN_ALIGNMENT(VWN)) {
  Value at[VWN];
} ColumnRun;

INLINE int Way(void) { return WAYS == 1 ? 0 : LocalId() / (MDIMC * NDIMC); }

// The item's place in its team. Where it can be, a run of 32 items is a patch
// of 8 x 4, which reads the least local memory.
INLINE int2 ItemPosition(void) {
  const uint id = LocalId() - Way() * (MDIMC * NDIMC);
#if MDIMC % 8 == 0 && NDIMC % 4 == 0
  const uint patch = id / 32;
  return (int2)(id % 8 + patch % (MDIMC / 8) * 8,
                id / 8 % 4 + patch / (MDIMC / 8) * 4);
#else
  return (int2)(id % MDIMC, id / MDIMC);
#endif
}

// The tile's row that is the item's i-th, and the same for columns.
INLINE int TileRow(int2 item, int i) {
  return (i / VWM * MDIMC + item.x) * VWM + i % VWM;
}
INLINE int TileColumn(int2 item, int j) {
  return (j / VWN * NDIMC + item.y) * VWN + j % VWN;
}

INLINE void ClearSums(Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    UNROLL for (int i = 0; i < ITEM_ROWS; ++i) sums[j][i] = ZERO;
  }
}

// The item's values of A, out of the tile's MWG for one k.
INLINE void ReadRows(const local Value* line, int2 item, Value a[ITEM_ROWS]) {
  UNROLL for (int i = 0; i < ITEM_ROWS; i += VWM) {
    const RowRun run = *(const local RowRun*)(line + TileRow(item, i));
    UNROLL for (int v = 0; v < VWM; ++v) a[i + v] = run.at[v];
  }
}

INLINE void ReadColumns(const local Value* line, int2 item,
                        Value b[ITEM_COLUMNS]) {
  UNROLL for (int j = 0; j < ITEM_COLUMNS; j += VWN) {
    const ColumnRun run = *(const local ColumnRun*)(line + TileColumn(item, j));
    UNROLL for (int v = 0; v < VWN; ++v) b[j + v] = run.at[v];
  }
}

INLINE void AddOuterProduct(const Value a[ITEM_ROWS],
                            const Value b[ITEM_COLUMNS],
                            Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
      sums[j][i] = MultiplyAdd(a[i], b[j], sums[j][i]);
    }
  }
}

#endif  // CLBLAST_KERNELS_GEMM_REGISTER_TILE_CL_
