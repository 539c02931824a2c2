// The work of one item in the portable kernels. A group of MDIMC x NDIMC items
// owns MWG x NWG of C. An item's rows come in runs of VWM and its columns in
// runs of VWN, interleaved with those of its neighbours.

#ifndef CLBLAST_KERNELS_GEMM_REGISTER_TILE_CL_
#define CLBLAST_KERNELS_GEMM_REGISTER_TILE_CL_

#include "clblast/kernels/gemm/task.cl"

#define ITEMS (MDIMC * NDIMC)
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

// The item's place in its group. Where it can be, a run of 32 items is a patch
// of 8 x 4, which reads the least local memory.
INLINE int2 ItemPosition(void) {
  const int id = get_local_id(0);
#if MDIMC % 8 == 0 && NDIMC % 4 == 0
  const int patch = id / 32;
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

INLINE RowRun LoadRun(const global Element* from) {
#if HALF
  RowRun run;
  UNROLL for (int v = 0; v < VWM; ++v) run.at[v] = Load(from + v);
  return run;
#else
  return *(const global RowRun*)from;
#endif
}

INLINE void StoreRun(global Element* to, RowRun run) {
#if HALF
  UNROLL for (int v = 0; v < VWM; ++v) Store(to + v, run.at[v]);
#else
  *(global RowRun*)to = run;
#endif
}

INLINE void StoreWholeTile(Output output, int2 item,
                           Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    global Element* column =
        output.c.data + TileColumn(item, j) * output.c.column_stride;
    UNROLL for (int i = 0; i < ITEM_ROWS; i += VWM) {
      RowRun run;
      UNROLL for (int v = 0; v < VWM; ++v) {
        run.at[v] = Scale(output.alpha, sums[j][i + v]);
      }
      if (!IsZero(output.beta)) {
        const RowRun old = LoadRun(column + TileRow(item, i));
        UNROLL for (int v = 0; v < VWM; ++v) {
          run.at[v] += Scale(output.beta, old.at[v]);
        }
      }
      StoreRun(column + TileRow(item, i), run);
    }
  }
}

INLINE void StoreTile(Output output, int2 item,
                      Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  const size_t address_bits =
      (size_t)output.c.data | output.c.column_stride * sizeof(Element);
  if (IsWholeTile(output, MWG, NWG) &&
      (HALF || address_bits % RUN_ALIGNMENT(VWM) == 0)) {
    StoreWholeTile(output, item, sums);
    return;
  }
  // A loop over a copy keeps the code small, and the sums in registers.
  Value copy[ITEM_COLUMNS * ITEM_ROWS];
  UNROLL for (int e = 0; e < ITEM_COLUMNS * ITEM_ROWS; ++e) {
    copy[e] = sums[e / ITEM_ROWS][e % ITEM_ROWS];
  }
  NO_UNROLL for (int e = 0; e < ITEM_COLUMNS * ITEM_ROWS; ++e) {
    StoreResult(output, TileRow(item, e % ITEM_ROWS),
                TileColumn(item, e / ITEM_ROWS), copy[e]);
  }
}

#endif  // CLBLAST_KERNELS_GEMM_REGISTER_TILE_CL_
