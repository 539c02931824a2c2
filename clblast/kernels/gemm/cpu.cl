// GEMM for CPU devices: groups of one item, explicit vectors, no barriers. A
// task is a block of C. For each KWG steps of k it packs A's rows, which stay
// in the second-level cache, and then B's columns a strip at a time. MWG x NWG
// sums fill the vector registers.
//
// ROW_PANELS     the most panels of MWG rows in a block
// COLUMN_PANELS  the panels of NWG columns in a strip
// HALF_STRIPS    for half, the most strips in a block

#define CPU 1
#define VECTORS (MWG / LANES)
#define STRIP (COLUMN_PANELS * NWG)

#include "clblast/kernels/common/pairs.cl"
#include "clblast/kernels/gemm/cpu_pack_a.cl"
#include "clblast/kernels/gemm/cpu_pack_b.cl"
#include "clblast/kernels/gemm/cpu_tile.cl"
#include "clblast/kernels/gemm/task.cl"

// What a task keeps on its stack.
typedef struct {
  Vector a[ROW_PANELS][KWG * VECTORS];
  Value b[COLUMN_PANELS * B_PANEL];
#if HALF
  // Other precisions add up in C, which would round half's sums too often.
  Sums carried[HALF_STRIPS * COLUMN_PANELS][ROW_PANELS];
#endif
} Panels;

// Adds the terms of `a` and `b`, which are at most KWG deep, to the block.
INLINE void AddLayer(Matrix a, Matrix b, Output output, bool is_first,
                     bool is_last, private Panels* panels) {
  const int depth = a.columns;
  const bool is_general = IsPlain(a) && IsPlain(b) && IsPlain(output.c);
  if (!HALF && !is_first) output.beta = ONE;
  PackA(a, panels->a);
  // Long runs along k need no neighbours to fill cache lines, and a lone panel
  // stays in the first-level cache.
  const int width =
      IsPlain(b) && b.column_stride == 1 && depth >= 64 ? NWG : STRIP;
  for (long first = 0; first < b.rows; first += width) {
    const Output strip = OutputBlock(output, 0, first, a.rows, width);
    if (StoresNothing(strip.c)) continue;
    const Matrix b_strip = Block(b, first, 0, width, depth);
    const PackedB packed = PackB(b_strip, panels->b);
    for (int column = 0; column < b_strip.rows; column += NWG) {
      const Matrix next = Block(b, first + width + column, 0, NWG, depth);
      for (int row = 0; row < a.rows; row += MWG) {
        PrefetchShare(next, row / MWG, CEIL_DIV(a.rows, MWG));
        const Output tile = OutputBlock(strip, row, column, MWG, NWG);
        Range range = {0, depth};
        if (!is_general) {
          if (StoresNothing(tile.c)) continue;
          range = ClipToStored(range, Block(a, row, 0, MWG, depth));
          range = ClipToStored(range, Block(b_strip, column, 0, NWG, depth));
          if (range.begin >= range.end) range = (Range){0, 0};
          if (!HALF && !is_first && range.end == 0) continue;
        }
#if HALF
        Sums* sums = &panels->carried[(first + column) / NWG][row / MWG];
#else
        Sums sums[1];
#endif
        MultiplyTile(panels->a[row / MWG], PanelOf(packed, column), range, tile,
                     /*is_plain=*/is_general || IsPlain(tile.c),
                     /*resumes=*/HALF && !is_first,
                     /*finishes=*/!HALF || is_last, sums);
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
    const long depth = min((long)KWG, task.depth.end - p);
    AddLayer(Block(task.a, 0, p, task.a.rows, depth),
             Block(task.b, 0, p, task.b.rows, depth), task.output,
             p == task.depth.begin, p + depth == task.depth.end, &panels);
    p += KWG;
  } while (p < task.depth.end);
}

kernel GROUP_SIZE(1) void GemmCpu(GEMM_PARAMETERS) {
  if (get_work_dim() == 2) return;  // A rehearsal.
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  FOR_EACH_PAIRED_TASK (number, layout.tasks) RunTask(&gemm, number);
}
