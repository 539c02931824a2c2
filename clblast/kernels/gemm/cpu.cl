// GEMM for CPU devices: groups of one item, explicit vectors, no barriers. An
// item owns a block of C. For each KWG steps of k it packs A's rows, which stay
// in the second-level cache, and then B's columns a strip at a time. MWG x NWG
// sums fill the vector registers.
//
// ROW_PANELS     the most panels of MWG rows in a block
// COLUMN_PANELS  the panels of NWG columns in a strip
// HALF_STRIPS    for half, the most strips in a block

#define CPU 1

#include "clblast/kernels/gemm/cpu_panels.cl"
#include "clblast/kernels/gemm/task.cl"

#define VECTORS (MWG / LANES)
#define STRIP (COLUMN_PANELS * NWG)

typedef struct {
  Vector at[NWG][VECTORS];
} Sums;

INLINE void MultiplyPanels(const Real* a, const Real* b, int begin, int end,
                           Sums* sums) {
  a += begin * PARTS * MWG;
  b += begin * PARTS * NWG;
#pragma unroll 2
  for (int p = begin; p < end; ++p, a += PARTS * MWG, b += PARTS * NWG) {
    Vector rows[VECTORS];
    UNROLL for (int i = 0; i < VECTORS; ++i) {
      UNROLL for (int part = 0; part < PARTS; ++part) {
        rows[i].part[part] = ((const Lanes*)a)[part * VECTORS + i];
      }
    }
    UNROLL for (int j = 0; j < NWG; ++j) {
      Vector factor;
      UNROLL for (int part = 0; part < PARTS; ++part) {
        factor.part[part] = b[part * NWG + j];
      }
      UNROLL for (int i = 0; i < VECTORS; ++i) {
        sums->at[j][i] = VectorMultiplyAdd(rows[i], factor, sums->at[j][i]);
      }
    }
  }
}

INLINE void StoreSums(Output output, const Sums* sums) {
  if (IsWholeTile(output, MWG, output.c.columns)) {
    UNROLL for (int j = 0; j < NWG; ++j) {
      UNROLL for (int i = 0; i < VECTORS; ++i) {
        if (j >= output.c.columns) continue;
        global Element* to =
            output.c.data + j * output.c.column_stride + i * LANES;
        Vector result = VectorScale(output.alpha, sums->at[j][i]);
        if (!IsZero(output.beta)) {
          result = VectorAdd(result, VectorScale(output.beta, LoadVector(to)));
        }
        StoreVector(to, result);
      }
    }
    return;
  }
  // A loop over a copy keeps the code small, and the sums in registers.
  const Sums copy = *sums;
  NO_UNROLL for (int j = 0; j < output.c.columns; ++j) {
    NO_UNROLL for (int i = 0; i < output.c.rows; ++i) {
      StoreResult(output, i, j, LaneOf(&copy.at[j][i / LANES], i % LANES));
    }
  }
}

INLINE void PrefetchTile(Matrix c) {
  UNROLL for (int j = 0; j < NWG; ++j) {
    const global Element* column = c.data + j * c.column_stride;
    UNROLL for (int i = 0; i < MWG; i += 64 / sizeof(Element)) {
      PREFETCH(column + i);
    }
    PREFETCH(column + MWG - 1);
  }
}

kernel GROUP_SIZE(1) void GemmCpu(GEMM_PARAMETERS) {
  Real a_panels[ROW_PANELS][PANEL_REALS(MWG)] ALIGNED(128);
  Real b_panels[COLUMN_PANELS][PANEL_REALS(NWG)] ALIGNED(128);
#if HALF
  // Other precisions add up in C, which would round half's sums too often.
  Sums carried[HALF_STRIPS * COLUMN_PANELS][ROW_PANELS];
#endif
  if (get_work_dim() == 2) return;  // A rehearsal.
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), 1);
  if (!task.is_needed) return;
  const bool is_general =
      IsPlain(task.a) && IsPlain(task.b) && IsPlain(task.output.c);

  long p = task.depth.begin;
  do {
    const int depth = min((long)KWG, task.depth.end - p);
    const bool is_first = p == task.depth.begin;
    const Matrix a = Block(task.a, 0, p, task.a.rows, depth);
    const Matrix b = Block(task.b, 0, p, task.b.rows, depth);
    Output output = task.output;
    if (!HALF && !is_first) output.beta = ONE;

    PackPanels(a, MWG, a_panels[0]);
    for (long column = 0; column < b.rows; column += NWG) {
      if (column % STRIP == 0) {
        PackPanels(Block(b, column, 0, STRIP, depth), NWG, b_panels[0]);
      }
      for (int row = 0; row < a.rows; row += MWG) {
        const Output tile = OutputBlock(output, row, column, MWG, NWG);
        Range range = {0, depth};
        if (!is_general) {
          range = ClipToStored(range, Block(a, row, 0, MWG, depth));
          range = ClipToStored(range, Block(b, column, 0, NWG, depth));
          range.begin = min(range.begin, (long)depth);
          range.end = max(range.end, range.begin);
          if (StoresNothing(tile.c)) continue;
          if (!HALF && !is_first && range.begin == range.end) continue;
        }
        PrefetchTile(tile.c);

        Sums sums;
        UNROLL for (int e = 0; e < NWG * VECTORS; ++e) {
          sums.at[e / VECTORS][e % VECTORS] = Broadcast(ZERO);
        }
#if HALF
        if (!is_first) sums = carried[column / NWG][row / MWG];
#endif
        MultiplyPanels(a_panels[row / MWG], b_panels[column % STRIP / NWG],
                       range.begin, range.end, &sums);
#if HALF
        carried[column / NWG][row / MWG] = sums;
        if (p + KWG < task.depth.end) continue;
#endif
        StoreSums(tile, &sums);
      }
    }
    p += KWG;
  } while (p < task.depth.end);
}
