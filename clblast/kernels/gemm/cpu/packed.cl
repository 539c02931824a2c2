// GEMM for CPU devices, in Goto's way: work-groups of one, explicit vectors, no
// barriers. A task is a block of C. For each layer of TILE_K steps of k it
// packs A's rows, which stay in the second-level cache, and then B's columns a
// strip at a time. TILE_M x TILE_N accumulators fill the vector registers.
//
// ROW_PANELS      the most panels of TILE_M rows in a block
// COLUMN_PANELS   the panels of TILE_N columns in a strip
// CARRIED_PANELS  the most such panels in a block of several layers

#define CPU 1
#define VECTORS (TILE_M / LANES)
#define STRIP (COLUMN_PANELS * TILE_N)

#include "clblast/kernels/common/pairs.cl"
#include "clblast/kernels/gemm/cpu/microkernel.cl"
#include "clblast/kernels/gemm/cpu/pack_a.cl"
#include "clblast/kernels/gemm/cpu/pack_b.cl"
#include "clblast/kernels/gemm/task.cl"

// What a task keeps on its stack.
typedef struct {
  Vector a[ROW_PANELS][TILE_K * VECTORS];
  Value b[COLUMN_PANELS * B_PANEL];
  Accumulators carried[CARRIED_PANELS][ROW_PANELS];  // From layer to layer.
} Panels;

// Adds the terms of `a` and `b`, which are at most TILE_K deep, to the block.
INLINE void AddLayer(Matrix a, Matrix b, Output output, bool is_first,
                     bool is_last, private Panels* panels) {
  const int depth = a.columns;
  const bool is_general = IsPlain(a) && IsPlain(b) && IsPlain(output.c);
  PackA(a, panels->a);
  // Long runs along k need no neighbours to fill cache lines, and a lone panel
  // stays in the first-level cache.
  const int width =
      IsPlain(b) && b.column_stride == 1 && depth >= 64 ? TILE_N : STRIP;
  for (long first = 0; first < b.rows; first += width) {
    const Output strip = OutputBlock(output, 0, first, a.rows, width);
    if (StoresNothing(strip.c)) continue;
    const Matrix b_strip = Block(b, first, 0, width, depth);
    const PackedB packed = PackB(b_strip, panels->b);
    for (int column = 0; column < b_strip.rows; column += TILE_N) {
      const Matrix next = Block(b, first + width + column, 0, TILE_N, depth);
      for (int row = 0; row < a.rows; row += TILE_M) {
        PrefetchShare(next, row / TILE_M, CEIL_DIV(a.rows, TILE_M));
        const Output tile = OutputBlock(strip, row, column, TILE_M, TILE_N);
        Range range = {0, depth};
        if (!is_general) {
          if (StoresNothing(tile.c)) continue;
          range = ClipToStored(range, Block(a, row, 0, TILE_M, depth));
          range = ClipToStored(range, Block(b_strip, column, 0, TILE_N, depth));
          if (range.begin >= range.end) range = (Range){0, 0};
          if (!is_first && !is_last && range.end == 0) continue;
        }
        Accumulators* carried =
            is_first && is_last
                ? panels->carried[0]
                : &panels->carried[(first + column) / TILE_N][row / TILE_M];
        MultiplyTile(panels->a[row / TILE_M], PanelOf(packed, column), range,
                     tile,
                     /*is_plain=*/is_general || IsPlain(tile.c), is_first,
                     is_last, carried);
      }
    }
  }
}

OUTLINED void RunTask(const Gemm* gemm, uint number) {
  Panels panels ALIGNED(128);
  const Task task = FindTask(*gemm, number, 1);
  if (!task.is_needed) return;
  long p = task.depth.begin;
  do {
    const long depth = min((long)TILE_K, task.depth.end - p);
    AddLayer(Block(task.a, 0, p, task.a.rows, depth),
             Block(task.b, 0, p, task.b.rows, depth), task.output,
             p == task.depth.begin, p + depth == task.depth.end, &panels);
    p += TILE_K;
  } while (p < task.depth.end);
}

kernel GROUP_SIZE(1) void GemmCpu(GEMM_PARAMETERS) {
  if (IsRehearsal()) return;
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  FOR_EACH_PAIRED_TASK (number, layout.tasks) RunTask(&gemm, number);
}
