// One tile of a product whose operands are read where they are, whatever their
// strides and structure. The twin of DirectShape in direct_shape.h.
//
// DEPTH   the steps of k that are staged at a time: at least a run
// WAYS    the teams of MDIMC x NDIMC items that share those steps out
// ROUNDS  the parts in which the sums pass through local memory, where the
//         teams' are added up and neighbouring items get neighbouring rows

#ifndef CLBLAST_KERNELS_GEMM_DIRECT_TILE_CL_
#define CLBLAST_KERNELS_GEMM_DIRECT_TILE_CL_

#include "clblast/kernels/gemm/whole_tile.cl"

#ifndef TILE_BARRIER
#define TILE_BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#endif

// Operands move in runs of neighbours in memory: 16 bytes once they are staged.
#define RUN (DOUBLE ? 2 / PARTS : 4 / PARTS)
#if DOUBLE
typedef double2 ValueRun;
typedef double2 ElementRun;
#elif HALF
typedef float4 ValueRun;
typedef ushort4 ElementRun;
#else
typedef float4 ValueRun;
typedef float4 ElementRun;
#endif

#if RUN == 1
#define PACK_RUN(Type, x) (x[0])
#define UNPACK_RUN(run) \
  { run }
#elif RUN == 2
#if COMPLEX && defined(OCLGRIND_TRACKS_VALUES)
// That check crashes on a vector made of vectors.
#define PACK_RUN(Type, x) (Type)(x[0].s0, x[0].s1, x[1].s0, x[1].s1)
#else
#define PACK_RUN(Type, x) (Type)(x[0], x[1])
#endif
#define UNPACK_RUN(run) \
  { run.lo, run.hi }
#else
#define PACK_RUN(Type, x) (Type)(x[0], x[1], x[2], x[3])
#define UNPACK_RUN(run) \
  { run.x, run.y, run.z, run.w }
#endif

// Padding spreads a transposing store over the banks, and keeps runs aligned.
#define ROUNDED(width) (CEIL_DIV(width, RUN) * RUN)
#define LINE(width) (ROUNDED(width) + RUN)

// A block of an operand lies in memory as lines: of DEPTH along k, or else of
// `width`. In one pass, the group takes a run each from a few whole lines, or
// from a part of one.
#define RUNS_IN_LINE(width, along_k) \
  (((along_k) ? DEPTH : ROUNDED(width)) / RUN)
#define ABREAST(width, along_k) MIN(RUNS_IN_LINE(width, along_k), ITEMS)
#define LINES_IN_PASS(width, along_k) (ITEMS / ABREAST(width, along_k))
#define PASSES_IN_LINE(width, along_k) \
  CEIL_DIV(RUNS_IN_LINE(width, along_k), ITEMS)
#define PASSES(width, along_k)      \
  (PASSES_IN_LINE(width, along_k) * \
   CEIL_DIV((along_k) ? (width) : DEPTH, LINES_IN_PASS(width, along_k)))
#define SHARE \
  MAX(MAX(PASSES(MWG, 0), PASSES(MWG, 1)), MAX(PASSES(NWG, 0), PASSES(NWG, 1)))

// The local memory that the functions below need, aligned to 16 bytes.
#define ROUND_SUMS (MWG * NWG / ROUNDS)
#define WORK_VALUES MAX(DEPTH*(LINE(MWG) + LINE(NWG)), WAYS* ROUND_SUMS)

typedef struct {
  Matrix matrix;  // At most `width` rows, by k.
  int width;
  bool along_k;  // Its runs do.
  bool is_plain;
  bool is_aligned;
} Operand;

INLINE Operand OpenOperand(Matrix matrix, int width) {
  const bool is_plain = !STRUCTURED || IsPlain(matrix);
  const bool along_k = is_plain && matrix.row_stride != 1;
  const long stride = along_k ? matrix.row_stride : matrix.column_stride;
  const size_t address_bits = (size_t)matrix.data | stride * sizeof(Element);
  const Operand operand = {matrix, width, along_k, is_plain,
                           address_bits % sizeof(ElementRun) == 0};
  return operand;
}

// Where this item's i-th run starts: the place in a line, and the line.
INLINE int2 RunPosition(int width, bool along_k, int i) {
  const uint id = LocalId();
  const uint abreast = ABREAST(width, along_k);
  const uint lines = LINES_IN_PASS(width, along_k);
  // Along k, more than four neighbours would store to the same banks.
  const uint close = along_k && abreast % 4 == 0 ? 4 : abreast;
  const uint run = id % close + id / (close * lines) * close;
  const int passes = PASSES_IN_LINE(width, along_k);
  const bool is_idle = ITEMS % abreast != 0 && run >= abreast;
  return (int2)((run + i % passes * abreast) * RUN,
                is_idle ? SHRT_MAX : id / close % lines + i / passes * lines);
}

INLINE void FetchStructured(Operand operand, Matrix block, ElementRun* share) {
  // A loop over a copy keeps the code small, and the share in registers.
  Element copy[SHARE][RUN];
  NO_UNROLL for (int e = 0; e < SHARE * RUN; ++e) {
    const int2 at = RunPosition(operand.width, false, e / RUN);
    copy[e / RUN][e % RUN] = ToElement(At(block, at.x + e % RUN, at.y));
  }
  UNROLL for (int i = 0; i < SHARE; ++i) {
    share[i] = PACK_RUN(ElementRun, copy[i]);
  }
}

INLINE void FetchLines(Operand operand, bool along_k, Matrix block,
                       ElementRun* share) {
  const int passes = PASSES(operand.width, along_k);
  const int2 size = (int2)(block.rows, block.columns);
  const int2 first = RunPosition(operand.width, along_k, 0);
  const int2 left = (along_k ? size.yx : size) - first;
  const long stride = along_k ? block.row_stride : block.column_stride;
  const global Element* from = block.data + first.x + first.y * stride;
  if (RUN == 1 || (operand.is_aligned && left.x % RUN == 0)) {
    UNROLL for (int i = 0; i < SHARE; ++i) {
      const int2 at = RunPosition(operand.width, along_k, i) - first;
      share[i] = i < passes && at.x < left.x && at.y < left.y
                     ? *(const global ElementRun*)(from + at.x + at.y * stride)
                     : (ElementRun)0;
    }
    return;
  }
  UNROLL for (int i = 0; i < SHARE; ++i) {
    const int2 at = RunPosition(operand.width, along_k, i) - first;
    Element elements[RUN];
    UNROLL for (int v = 0; v < RUN; ++v) {
      elements[v] = i < passes && at.x + v < left.x && at.y < left.y
                        ? from[at.x + v + at.y * stride]
                        : (Element)0;
    }
    share[i] = PACK_RUN(ElementRun, elements);
  }
}

// Loads this item's share of `depth` columns from p on, and zeros round them.
// Nothing here uses what it loads, so the loads overlap the caller's work.
INLINE void Fetch(Operand operand, long p, int depth, ElementRun* share) {
  const Matrix block = Block(operand.matrix, 0, p, operand.width, depth);
  if (!operand.is_plain) {
    FetchStructured(operand, block, share);
  } else if (operand.along_k) {
    FetchLines(operand, true, block, share);
  } else {
    FetchLines(operand, false, block, share);
  }
}

INLINE void StageLines(Operand operand, bool along_k, const ElementRun* share,
                       local Value* to) {
  const int width = operand.width;
  const bool conjugates = operand.is_plain && Has(operand.matrix, kConjugated);
  UNROLL for (int i = 0; i < SHARE; ++i) {
    const int2 at = RunPosition(width, along_k, i);
    if (i >= PASSES(width, along_k) ||
        at.x >= RUNS_IN_LINE(width, along_k) * RUN ||
        at.y >= (along_k ? width : DEPTH)) {
      continue;
    }
    const Element elements[RUN] = UNPACK_RUN(share[i]);
    Value values[RUN];
    UNROLL for (int v = 0; v < RUN; ++v) {
      values[v] = ConjugateIf(conjugates, ToValue(elements[v]));
      if (along_k) to[(at.x + v) * LINE(width) + at.y] = values[v];
    }
    if (!along_k) {
      *(local ValueRun*)(to + at.y * LINE(width) + at.x) =
          PACK_RUN(ValueRun, values);
    }
  }
}

INLINE void Stage(Operand operand, const ElementRun* share, local Value* to) {
  if (operand.along_k) {
    StageLines(operand, true, share, to);
  } else {
    StageLines(operand, false, share, to);
  }
}

// The steps of k that a team takes in a row.
#define BURST MIN(8, DEPTH)

INLINE void MultiplyStaged(const local Value* a_staged,
                           const local Value* b_staged, int depth,
                           Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  const int2 item = ItemPosition();
  NO_UNROLL for (int first = Way() * BURST; first < depth;
                 first += WAYS * BURST) {
    UNROLL_ON_GPU for (int q = 0; q < BURST; ++q) {
      Value a[ITEM_ROWS];
      Value b[ITEM_COLUMNS];
      ReadRows(a_staged + (first + q) * LINE(MWG), item, a);
      ReadColumns(b_staged + (first + q) * LINE(NWG), item, b);
      AddOuterProduct(a, b, sums);
    }
  }
}

// This item's part of a b^T over `range`, which starts at a multiple of DEPTH.
// Ends with a barrier.
INLINE void MultiplyTile(Matrix a_rows, Matrix b_rows, Range range,
                         local Value* work,
                         Value sums[ITEM_COLUMNS][ITEM_ROWS]) {
  const Operand a = OpenOperand(a_rows, MWG);
  const Operand b = OpenOperand(b_rows, NWG);
  local Value* b_staged = work + DEPTH * LINE(MWG);
  ClearSums(sums);
  // Each turn fetches from p on while it multiplies what the last one fetched.
  int staged_depth = 0;
  for (long p = range.begin; p < range.end + DEPTH; p += DEPTH) {
    const int depth = min((long)DEPTH, range.end - p);
    ElementRun a_share[SHARE];
    ElementRun b_share[SHARE];
    if (depth > 0) {
      Fetch(a, p, depth, a_share);
      Fetch(b, p, depth, b_share);
    }
    MultiplyStaged(work, b_staged, staged_depth, sums);
    TILE_BARRIER();
    if (depth > 0) {
      Stage(a, a_share, work);
      Stage(b, b_share, b_staged);
    }
    staged_depth = depth;
    TILE_BARRIER();
  }
}

// Lays one round's sums out in `work`, for PositionOfSum() and TotalOfSum().
INLINE void ShareSums(Value sums[ITEM_COLUMNS][ITEM_ROWS], int round,
                      local Value* work) {
  const int2 item = ItemPosition();
  UNROLL for (int j = 0; j < ITEM_COLUMNS; ++j) {
    if (j % ROUNDS != round) continue;
    local Value* column =
        work + Way() * ROUND_SUMS + (j / ROUNDS * NDIMC + item.y) * MWG;
    UNROLL for (int i = 0; i < ITEM_ROWS; i += VWM) {
      RowRun run;
      UNROLL for (int v = 0; v < VWM; ++v) run.at[v] = sums[j][i + v];
      *(local RowRun*)(column + TileRow(item, i)) = run;
    }
  }
  TILE_BARRIER();
}

// Where sum number `e` of a round lies in the tile.
INLINE int2 PositionOfSum(int round, uint e) {
  const int2 item = (int2)(0, e / MWG % NDIMC);
  return (int2)(e % MWG, TileColumn(item, e / MWG / NDIMC * ROUNDS + round));
}

INLINE Value TotalOfSum(const local Value* work, int e) {
  Value total = work[e];
  UNROLL for (int way = 1; way < WAYS; ++way) {
    total += work[way * ROUND_SUMS + e];
  }
  return total;
}

// All of a task. `work` is free again after a barrier.
INLINE void RunDirectTask(Task task, local Value* work) {
  Value sums[ITEM_COLUMNS][ITEM_ROWS];
  MultiplyTile(task.a, task.b, task.depth, work, sums);
  if (WAYS == 1 && !HALF && !CPU && IsWholeAlignedTile(task.output)) {
    if (task.is_needed) StoreWholeTile(task.output, sums);
    return;
  }
  NO_UNROLL for (int round = 0; round < ROUNDS; ++round) {
    if (round > 0) TILE_BARRIER();
    ShareSums(sums, round, work);
    const int count = task.is_needed ? ROUND_SUMS : 0;
    NO_UNROLL for (int first = LocalId(); first < count;
                   first += BATCH * ITEMS) {
      int2 at[BATCH];
      Value totals[BATCH];
      UNROLL for (int i = 0; i < BATCH; ++i) {
        const int e = first + i * ITEMS;
        const bool exists = ROUND_SUMS % (BATCH * ITEMS) == 0 || e < ROUND_SUMS;
        at[i] = exists ? PositionOfSum(round, e) : (int2)(MWG, 0);
        totals[i] = exists ? TotalOfSum(work, e) : ZERO;
      }
      StoreResults(task.output, at, totals);
    }
  }
}

#endif  // CLBLAST_KERNELS_GEMM_DIRECT_TILE_CL_
