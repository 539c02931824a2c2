// GEMM for CPU devices, in Goto's way: work-groups of one, explicit vectors, no
// barriers. A task is a block of C. For each layer of TILE_K steps of k it
// packs A's rows, which stay in the second-level cache, and then B's columns a
// strip at a time. TILE_M x TILE_N accumulators fill the vector registers.
//
// ROW_PANELS      the most panels of TILE_M rows in a block that is TILE_K deep
// COLUMN_PANELS   the panels of TILE_N columns in a strip
// CARRIED_PANELS  the most such panels in a block of several layers

#define CPU 1
#define VECTORS (TILE_M / LANES)
#define STRIP (COLUMN_PANELS * TILE_N)

#include "clblast/kernels/gemm/cpu/microkernel.cl"
#include "clblast/kernels/gemm/cpu/pack_a.cl"
#include "clblast/kernels/gemm/cpu/pack_b.cl"
#include "clblast/kernels/gemm/cpu/piece.cl"

// What a task keeps on its stack.
typedef struct {
  Vector a[ROW_PANELS * TILE_K * VECTORS];
  Value b[COLUMN_PANELS * B_PANEL];
  Accumulators carried[CARRIED_PANELS][ROW_PANELS];  // From layer to layer.
  Prefetches prefetches;
} Packed;

// Whole, plain tiles go together, since a shallow one takes no longer to
// multiply than to find.
INLINE void AddPanel(Matrix a, const Panel* panel, Range terms) {
  const Matrix c = panel->output.c;
  const bool is_triangle = !IsPlain(a) && !Has(a, kMirrored);
  const Range first_column = StoredRows(c, 0);
  const long end = StoredRows(c, c.columns - 1).end;
  Range tiles = {first_column.begin / TILE_M};
  for (; tiles.begin * TILE_M < end; tiles.begin = tiles.end) {
    const long row = tiles.begin * TILE_M;
    tiles.end = first_column.end / TILE_M;
    if (is_triangle || tiles.end <= tiles.begin ||
        !IsPlain(Block(c, row, 0, tiles.end * TILE_M - row, TILE_N))) {
      tiles.end = tiles.begin + 1;
    }
    const Range stored =
        ClipToStored(terms, Block(a, row, 0, TILE_M, a.columns));
    if (stored.begin < stored.end) {
      MultiplyTiles(panel, tiles, stored);
    } else if (panel->is_first || panel->is_last) {
      MultiplyTiles(panel, tiles, (Range){0, 0});
    }
  }
}

// Up to TILE_K steps of k, from `p` on. Past a task's last, it has no columns.
INLINE Matrix LayerOf(Matrix operand, Range depth, long p) {
  p = min(p, depth.end);
  return Block(operand, 0, p, operand.rows, min(depth.end - p, (long)TILE_K));
}

// Adds to the task's block the layer that starts at step `p`.
INLINE void AddLayer(const Task* task, long p, private Packed* packed) {
  const Matrix a = LayerOf(task->a, task->depth, p);
  const Matrix b = LayerOf(task->b, task->depth, p);
  const Matrix next_b = LayerOf(task->b, task->depth, p + TILE_K);
  const Output output = task->output;
  const bool is_first = p == task->depth.begin, is_last = next_b.columns == 0;
  const int depth = a.columns, tiles = CEIL_DIV(a.rows, TILE_M);
  const PackedA packed_a = PackA(a, packed->a);
  // Long runs along k need no neighbours to fill cache lines, and a lone panel
  // stays in the first-level cache.
  const int width =
      IsPlain(b) && b.column_stride == 1 && depth >= 64 ? TILE_N : STRIP;
  packed->prefetches.count = packed->prefetches.next = 0;
  for (long first = 0; first < b.rows; first += width) {
    if (StoresNothing(Block(output.c, 0, first, a.rows, width))) continue;
    const Matrix strip = Block(b, first, 0, width, depth);
    const PackedB packed_b = PackB(strip, tiles, packed->b);
    const Matrix next_strip = first + width < b.rows
                                  ? Block(b, first + width, 0, width, depth)
                                  : Block(next_b, 0, 0, width, depth);
    for (long column = first; column < first + strip.rows; column += TILE_N) {
      // Each panel fetches a share of the next strip, unless it is too shallow
      // to pay for the list.
      if (depth > 64) {
        ListShare(&next_strip, (column - first) / TILE_N,
                  CEIL_DIV(strip.rows, TILE_N), tiles * depth,
                  &packed->prefetches);
      }
      const Panel panel = {
          packed_a,
          PanelOf(packed_b, column - first),
          OutputBlock(output, 0, column, a.rows, TILE_N),
          &packed->prefetches,
          packed->carried[is_first && is_last ? 0 : column / TILE_N],
          is_first,
          is_last};
      AddPanel(
          a, &panel,
          ClipToStored((Range){0, depth}, Block(b, column, 0, TILE_N, depth)));
    }
  }
}

OUTLINED void RunPiece(const Gemm* gemm, Piece piece) {
  Packed packed ALIGNED(128);
  // With fewer columns, a piece would spend much of its time packing A.
  const Task task = FindPiece(*gemm, piece, TILE_M, 4 * TILE_N);
  if (!task.is_needed) return;
  long p = task.depth.begin;
  do {
    AddLayer(&task, p, &packed);
    p += TILE_K;
  } while (p < task.depth.end);
}

kernel GROUP_SIZE(1) void GemmCpu(GEMM_PARAMETERS, QUEUE_PARAMETERS) {
  if (IsRehearsal()) return;
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  FOR_EACH_PIECE (piece) RunPiece(&gemm, piece);
}
