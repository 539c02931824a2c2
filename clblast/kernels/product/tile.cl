// One tile of a product whose operands are read where they are, whatever their
// strides and structure. TileShape in tile.h gives the macros.
//
// TILE_K      the steps of k that are staged in local memory at a time
// STRUCTURED  0 if the operands are general

#include "clblast/kernels/product/shared_tile.cl"
#include "clblast/kernels/product/whole_tile.cl"

// Operands move in runs of neighbours in memory: 16 bytes once they are staged.
#define RUN (DOUBLE ? 2 / PARTS : 4 / PARTS)
#if DOUBLE
typedef double2 ValueRun;
typedef double2 ElementRun;
#elif CONVERTS
typedef float4 ValueRun;
typedef PASTE(ELEMENT, 4) ElementRun;
#else
typedef float4 ValueRun;
typedef float4 ElementRun;
#endif

#if RUN == 1
#define PACK_RUN(Type, x) (x[0])
#define FROM_RUN(run, v) (run)
#elif RUN == 2
#if COMPLEX && defined(OCLGRIND_TRACKS_VALUES)
// That check crashes on a vector made of vectors.
#define PACK_RUN(Type, x) (Type)(x[0].s0, x[0].s1, x[1].s0, x[1].s1)
#else
#define PACK_RUN(Type, x) (Type)(x[0], x[1])
#endif
#define FROM_RUN(run, v) ((v) == 0 ? (run).lo : (run).hi)
#else
#define PACK_RUN(Type, x) (Type)(x[0], x[1], x[2], x[3])
#define FROM_RUN(run, v) \
  ((v) == 0 ? (run).x : (v) == 1 ? (run).y : (v) == 2 ? (run).z : (run).w)
#endif

// Padding spreads a transposing store over the banks, and keeps runs aligned.
#define ROUNDED(width) (CEIL_DIV(width, RUN) * RUN)
#define LINE(width) (ROUNDED(width) + RUN)

// A block of an operand lies in memory as lines: of TILE_K along k, or else of
// `width`. In one pass, the work-group takes a run each from a few whole lines,
// or from a part of one.
#define RUNS_IN_LINE(width, along_k) \
  (((along_k) ? TILE_K : ROUNDED(width)) / RUN)
#define ITEMS_IN_LINE(width, along_k) \
  MIN(RUNS_IN_LINE(width, along_k), WORK_ITEMS)
#define LINES_IN_PASS(width, along_k) \
  (WORK_ITEMS / ITEMS_IN_LINE(width, along_k))
#define PASSES_IN_LINE(width, along_k) \
  CEIL_DIV(RUNS_IN_LINE(width, along_k), WORK_ITEMS)
#define PASSES(width, along_k)      \
  (PASSES_IN_LINE(width, along_k) * \
   CEIL_DIV((along_k) ? (width) : TILE_K, LINES_IN_PASS(width, along_k)))
#define SHARE                                    \
  MAX(MAX(PASSES(TILE_M, 0), PASSES(TILE_M, 1)), \
      MAX(PASSES(TILE_N, 0), PASSES(TILE_N, 1)))

// The local memory that the functions below need, aligned to 16 bytes.
#define WORK_VALUES \
  MAX(TILE_K*(LINE(TILE_M) + LINE(TILE_N)), K_SLICES* ROUND_SIZE)

typedef struct {
  Matrix matrix;  // At most `width` rows, by k.
  int width;
  int along_k;  // Its runs do.
  int is_plain;
  int is_aligned;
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

// Where this work-item's i-th run starts: the place in a line, and the line.
INLINE int2 RunPosition(int width, bool along_k, int i) {
  const uint id = LocalId();
  const uint in_line = ITEMS_IN_LINE(width, along_k);
  const uint lines = LINES_IN_PASS(width, along_k);
  // Along k, more than four neighbours would store to the same banks.
  const uint close = along_k && in_line % 4 == 0 ? 4 : in_line;
  const uint run = id % close + id / (close * lines) * close;
  const int passes = PASSES_IN_LINE(width, along_k);
  const bool is_idle = WORK_ITEMS % in_line != 0 && run >= in_line;
  return (int2)((run + i % passes * in_line) * RUN,
                is_idle ? SHRT_MAX : id / close % lines + i / passes * lines);
}

INLINE void FetchStructured(Operand operand, Matrix block, ElementRun* share) {
  // The elements enter a queue of registers, which keeps the code small.
  Element queue[SHARE * RUN];
  UNROLL for (int e = 0; e < SHARE * RUN; ++e) queue[e] = 0;
  NO_UNROLL for (int e = 0; e < SHARE * RUN; ++e) {
    const int2 at = RunPosition(operand.width, false, e / RUN);
    UNROLL for (int i = 1; i < SHARE * RUN; ++i) queue[i - 1] = queue[i];
    queue[SHARE * RUN - 1] = ToElement(At(block, at.x + e % RUN, at.y));
  }
  UNROLL for (int i = 0; i < SHARE; ++i) {
    Element run[RUN];
    UNROLL for (int v = 0; v < RUN; ++v) run[v] = queue[i * RUN + v];
    share[i] = PACK_RUN(ElementRun, run);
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
    const global Element* run = from + at.x + at.y * stride;
    Element elements[RUN];
    UNROLL for (int v = 0; v < RUN; ++v) {
      elements[v] = i < passes && at.x + v < left.x && at.y < left.y
                        ? run[v]
                        : (Element)0;
    }
    share[i] = PACK_RUN(ElementRun, elements);
  }
}

// Loads this work-item's share of `depth` columns from p on, and zeros round
// them. Nothing here uses what it loads, so the loads overlap the caller's
// work.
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
        at.y >= (along_k ? width : TILE_K)) {
      continue;
    }
    Value values[RUN];
    UNROLL for (int v = 0; v < RUN; ++v) {
      values[v] = ConjugateIf(conjugates, ToValue(FROM_RUN(share[i], v)));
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

// The steps of k that a slice takes in a row.
#define BURST MIN(8, TILE_K)
#if (COMPLEX || DOUBLE) && !CPU && defined(cl_intel_subgroups)
// Intel's compiler would load so far ahead that it spills.
#define UNROLL_BURST _Pragma("unroll 2")
#else
#define UNROLL_BURST UNROLL_ON_GPU
#endif

INLINE void MultiplyStaged(const local Value* a_staged,
                           const local Value* b_staged, int depth,
                           Value accumulators[ITEM_COLUMNS][ITEM_ROWS]) {
  const int2 item = ItemPosition();
  NO_UNROLL for (int first = KSlice() * BURST; first < depth;
                 first += K_SLICES * BURST) {
    UNROLL_BURST for (int q = 0; q < BURST; ++q) {
      Value a[ITEM_ROWS];
      Value b[ITEM_COLUMNS];
      ReadRows(a_staged + (first + q) * LINE(TILE_M), item, a);
      ReadColumns(b_staged + (first + q) * LINE(TILE_N), item, b);
      AddOuterProduct(a, b, accumulators);
    }
  }
}

// This work-item's part of a b^T over `range`, which starts at a multiple of
// TILE_K. Ends with a barrier.
INLINE void MultiplyTile(Matrix a_rows, Matrix b_rows, Range range,
                         local Value* work,
                         Value accumulators[ITEM_COLUMNS][ITEM_ROWS]) {
  const Operand a = OpenOperand(a_rows, TILE_M);
  const Operand b = OpenOperand(b_rows, TILE_N);
  local Value* b_staged = work + TILE_K * LINE(TILE_M);
  Clear(accumulators);
  // Each turn fetches from p on while it multiplies what the last one fetched.
  int staged_depth = 0;
  for (long p = range.begin; p < range.end + TILE_K; p += TILE_K) {
    const int depth = min((long)TILE_K, range.end - p);
    ElementRun a_share[SHARE];
    ElementRun b_share[SHARE];
    if (depth > 0) {
      Fetch(a, p, depth, a_share);
      Fetch(b, p, depth, b_share);
    }
    MultiplyStaged(work, b_staged, staged_depth, accumulators);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (depth > 0) {
      Stage(a, a_share, work);
      Stage(b, b_share, b_staged);
    }
    staged_depth = depth;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// Multiplies, and writes the tile if it `is_needed`. `work` is free again after
// a barrier.
INLINE void ComputeTile(Matrix a, Matrix b, Range range, Output output,
                        bool is_needed, local Value* work) {
  Value accumulators[ITEM_COLUMNS][ITEM_ROWS];
  MultiplyTile(a, b, range, work, accumulators);
  if (K_SLICES == 1 && !OUTPUT_CONVERTS && !CPU && IsWholeAlignedTile(output)) {
    if (is_needed) StoreWholeTile(output, accumulators);
    return;
  }
  StoreThroughLocal(output, is_needed, accumulators, work);
}
