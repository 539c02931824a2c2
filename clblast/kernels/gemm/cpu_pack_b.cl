// Packs a strip of B's transpose for the CPU kernel, in panels of NWG rows. Its
// values are used one at a time, so a panel lies the same way as its source,
// and nothing is transposed.

#ifndef CLBLAST_KERNELS_GEMM_CPU_PACK_B_CL_
#define CLBLAST_KERNELS_GEMM_CPU_PACK_B_CL_

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/vector.cl"

typedef struct {
  Value* values;
  long row_step;
  long depth_step;
  long panel_step;
} PackedB;

// The panel that starts at `row`.
INLINE PackedB PanelOf(PackedB b, uint row) {
  b.values += row / NWG * b.panel_step;
  return b;
}

INLINE Value* PlaceIn(PackedB b, uint row, long p) {
  return PanelOf(b, row).values + row % NWG * b.row_step + p * b.depth_step;
}

// From real rows of at least LANES neighbours.
INLINE void CopyRows(Matrix block, PackedB to) {
  const long last = block.columns - LANES;
  for (int row = 0; row < block.rows; ++row) {
    const global Element* from = Address(block, row, 0);
    Real* line = (Real*)to.values + row * to.row_step;
    for (long p = 0; p < block.columns; p += LANES) {
      PREFETCH(from + 2 * block.row_stride + p);
      const long at = min(p, last);
      STORE_LANES(__private, LoadVector(from + at).part[0], line + at);
    }
  }
}

// From columns of neighbours, into `panels` whole panels.
INLINE void CopyAcross(Matrix block, int panels, PackedB to) {
  for (int p = 0; p < block.columns; ++p) {
    const global Element* from = Address(block, 0, p);
    UNROLL for (int i = 0; i < STRIP; i += 64 / sizeof(Element)) {
      PREFETCH(from + 8 * block.column_stride + i);
    }
    NO_UNROLL for (int panel = 0; panel < panels; ++panel, from += NWG) {
      Value values[NWG];
      UNROLL for (int j = 0; j < NWG; ++j) {
        values[j] = ConjugateIf(Has(block, kConjugated), Load(from + j));
      }
      UNROLL for (int j = 0; j < NWG; ++j) {
        to.values[panel * to.panel_step + p * NWG + j] = values[j];
      }
    }
  }
}

INLINE void PackBlock(Matrix block, PackedB to) {
  const bool is_plain = IsPlain(block);
  int row = 0;
  if (is_plain && to.row_step == 1 && to.depth_step == NWG &&
      block.row_stride == 1) {
    CopyAcross(block, block.rows / NWG, to);
    row = block.rows / NWG * NWG;
  } else if (!COMPLEX && is_plain && to.depth_step == 1 &&
             block.column_stride == 1 && block.columns >= LANES) {
    CopyRows(block, to);
    row = block.rows;
  }
  NO_UNROLL for (; row < block.rows; ++row) {
    Value* line = PlaceIn(to, row, 0);
    NO_UNROLL for (int p = 0; p < block.columns; ++p) {
      line[p * to.depth_step] =
          is_plain ? PlainAt(block, row, p) : At(block, row, p);
    }
  }
}

// What no panel of a triangle stores is left as it was, and is never read.
INLINE PackedB PackB(Matrix strip, Value* values) {
  strip = Resolve(strip);
  const long line = CEIL_DIV(strip.columns, LANES) * LANES;
  const bool is_along_k = strip.column_stride == 1;
  const PackedB packed = {values, is_along_k ? line : 1, is_along_k ? 1 : NWG,
                          NWG * line};
  if (strip.rows % NWG != 0) {
    Real* last_panel = (Real*)PanelOf(packed, strip.rows).values;
    NO_UNROLL for (int i = 0; i < PARTS * packed.panel_step; i += LANES) {
      STORE_LANES(__private, (Lanes)0, last_panel + i);
    }
  }
  const long run = IsPlain(strip) ? strip.columns : 16;
  for (long p = 0; p < strip.columns; p += run) {
    const Matrix block = Resolve(Block(strip, 0, p, STRIP, run));
    PackedB to = packed;
    to.values = PlaceIn(packed, 0, p);
    if (!StoresNothing(block)) PackBlock(block, to);
  }
  return packed;
}

#endif  // CLBLAST_KERNELS_GEMM_CPU_PACK_B_CL_
