// GEMM for a few columns, which is bound by reading A. That is decoded in
// registers, and each run of it serves all COLUMNS. K_LANES neighbouring
// work-items share ITEM_ROWS rows, and take the runs of those in turn.

#define STRUCTURED 0
#define TILE_M (WORK_ITEMS / K_LANES * ITEM_ROWS)

#include "clblast/kernels/gemm/plain_copies.cl"
// After the copies.
#include "clblast/kernels/gemm/encoded_stage.cl"

// With more columns, the registers do not hold a pair of runs.
#define IN_PAIRS (BLOCK_LENGTH > 1 && COLUMNS == 1)
#define STAGED_RUNS (STAGE_DEPTH / RUN_LENGTH)

// Of B. The padding puts neighbours' runs in different banks.
typedef struct {
  float4 at[RUN_LENGTH / 4];
  float4 padding;
} StagedRun;

typedef struct {
  EncodedStage a;
  StagedRun b[COLUMNS][STAGED_RUNS];
} Stage;

// A work-item's steps of each column of B, in each stage.
#define OWN_STEPS (STAGE_DEPTH / WORK_ITEMS)

typedef struct {
  HeldEncoded a;
  Element b[OWN_STEPS * COLUMNS];
} Held;

// From step p on, with zeros past the task's end. The last column stands in for
// those that the tile lacks.
INLINE void CopyStage(Task task, int p, local Stage* stage, Held* held) {
  CopyEncoded(task, p, &stage->a, &held->a);
  const Matrix b = task.b;
  const int left = task.depth.end - p - LocalId();
  // One address for all columns saves registers.
  const global Element* column = Address(b, 0, p + LocalId());
  UNROLL FOR_EACH(j, COLUMNS, {
    const global Element* from = column;
    if (j + 1 < b.rows) column += b.row_stride;
    UNROLL for (int i = 0; i < OWN_STEPS; ++i) {
      held->b[j * OWN_STEPS + i] = i * WORK_ITEMS < left ? *from : 0;
      from += WORK_ITEMS * b.column_stride;
    }
  });
}

INLINE void LandStage(local Stage* stage, const Held* held) {
  LandEncoded(&stage->a, &held->a);
  UNROLL FOR_EACH(i, OWN_STEPS, {
    const uint p = LocalId() + i * WORK_ITEMS;
    const uint run = (IN_PAIRS ? InOrderOfPairs(p) : p) / RUN_LENGTH;
    UNROLL for (int j = 0; j < COLUMNS; ++j) {
      ((local float*)&stage->b[j][run])[p % RUN_LENGTH] =
          ToValue(held->b[j * OWN_STEPS + i]);
    }
  });
}

INLINE float AddProducts(float4 a, float4 b, float sum) {
  return a.w * b.w + (a.z * b.z + (a.y * b.y + (a.x * b.x + sum)));
}

// Lane by lane, since Oclgrind's check of values loses track of a vector's
// parts.
INLINE float AddRun(float16 a, const local StagedRun* b, float sum) {
  sum = AddProducts((float4)(a.s0, a.s1, a.s2, a.s3), b->at[0], sum);
  sum = AddProducts((float4)(a.s4, a.s5, a.s6, a.s7), b->at[1], sum);
  sum = AddProducts((float4)(a.s8, a.s9, a.sa, a.sb), b->at[2], sum);
  return AddProducts((float4)(a.sc, a.sd, a.se, a.sf), b->at[3], sum);
}

// Adds the terms of one turn of all this lane's rows.
#if IN_PAIRS

INLINE void AddTurn(const local uchar** lines, bool is_aligned, uint pair,
                    const local Stage* stage, float sums[1][ITEM_ROWS]) {
  UNROLL FOR_EACH(which, 2, {
    const local StagedRun* b = stage->b[0] + pair + which * (STAGED_RUNS / 2);
    UNROLL FOR_EACH(i, ITEM_ROWS,
                    sums[0][i] = AddRun(DecodeOfPair(lines[i], pair, which), b,
                                        sums[0][i]));
  });
}

#else

INLINE void AddTurn(const local uchar** lines, bool is_aligned, uint run,
                    const local Stage* stage, float sums[COLUMNS][ITEM_ROWS]) {
  // One branch for all rows, so that their loads overlap.
  float16 weights[ITEM_ROWS];
  if (BLOCK_LENGTH > 1 || is_aligned) {
    UNROLL FOR_EACH(i, ITEM_ROWS,
                    weights[i] = DecodeRun(lines[i], run * RUN_LENGTH));
  } else {
    UNROLL FOR_EACH(
        i, ITEM_ROWS,
        weights[i] = DecodeFirst(lines[i], run * RUN_LENGTH, RUN_LENGTH));
  }
  UNROLL FOR_EACH(j, COLUMNS, {
    UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
      sums[j][i] = AddRun(weights[i], &stage->b[j][run], sums[j][i]);
    }
  });
}

#endif

// Adds this lane's share of the terms of the stage from step p on.
INLINE void AddStage(Task task, int p, const local Stage* stage,
                     float sums[COLUMNS][ITEM_ROWS]) {
  const local uchar* lines[ITEM_ROWS];
  size_t addresses = 0;
  UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
    lines[i] =
        StagedLine(task, &stage->a, LocalId() / K_LANES * ITEM_ROWS + i, p);
    addresses |= (size_t)lines[i];
  }
  const int steps = min(STAGE_DEPTH, (int)task.depth.end - p);
  const uint turns = CEIL_DIV(steps, (1 + IN_PAIRS) * RUN_LENGTH);
  NO_UNROLL for (uint turn = LocalId() % K_LANES; turn < turns;
                 turn += K_LANES) {
    AddTurn(lines, addresses % 16 == 0, turn, stage, sums);
  }
}

// Adds up what the lanes have of each row of one column.
INLINE void StoreColumn(Output output, int column, const float* sums,
                        local float* shared) {
  const uint lane = LocalId() % K_LANES;
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int i = 0; i < ITEM_ROWS; ++i) {
    shared[(LocalId() / K_LANES * ITEM_ROWS + i) * (K_LANES + 1) + lane] =
        sums[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (LocalId() >= TILE_M) return;
  float total = 0;
  for (int i = 0; i < K_LANES; ++i)
    total += shared[LocalId() * (K_LANES + 1) + i];
  StoreResult(output, LocalId(), column, total);
}

kernel GROUP_SIZE(WORK_ITEMS) void GemmSkinny(GEMM_PARAMETERS) {
  local Stage stage;
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), RUN_LENGTH);
  float sums[COLUMNS][ITEM_ROWS];
  UNROLL for (int e = 0; e < COLUMNS * ITEM_ROWS; ++e) {
    sums[e / ITEM_ROWS][e % ITEM_ROWS] = 0;
  }

  const int end = task.depth.end;
  Held held;
  CopyStage(task, task.depth.begin, &stage, &held);
  NO_UNROLL for (int p = task.depth.begin; p < end; p += STAGE_DEPTH) {
    barrier(CLK_LOCAL_MEM_FENCE);
    LandStage(&stage, &held);
    if (p + STAGE_DEPTH < end) CopyStage(task, p + STAGE_DEPTH, &stage, &held);
    barrier(CLK_LOCAL_MEM_FENCE);
    AddStage(task, p, &stage, sums);
  }

  // The columns take turns in the same registers, which keeps the code small.
  const int columns = task.is_needed ? task.b.rows : 0;
  NO_UNROLL for (int j = 0; j < columns; ++j) {
    StoreColumn(task.output, j, sums[0], (local float*)&stage);
    UNROLL for (int e = ITEM_ROWS; e < COLUMNS * ITEM_ROWS; ++e) {
      sums[e / ITEM_ROWS - 1][e % ITEM_ROWS] =
          sums[e / ITEM_ROWS][e % ITEM_ROWS];
    }
  }
}
