// Packs a strip of B's transpose for the CPU kernel, in panels of TILE_N rows.
// Its values are used one at a time, so a panel lies the same way as its
// source, and nothing is transposed.

#include "clblast/kernels/common/cpu_edge.cl"
#include "clblast/kernels/common/matrix.cl"

// A row that lies along k is padded, to spread the rows over the cache.
#define B_ROW (TILE_K + LANES)
#define B_PANEL (TILE_N * B_ROW)

// A lone panel along k may also stay where it is, unless it must be converted.
enum {
  kAcross,
  kAlongK,
  kInPlace,
  kLastLayout = CONVERTS ? kAlongK : kInPlace
};

typedef struct {
  long layout;
  Value* values;
  const global Element* source;
  long source_stride;
} PackedB;

// Its values start at the panel that has `row`.
INLINE PackedB PanelOf(PackedB b, uint row) {
  b.values += row / TILE_N * B_PANEL;
  return b;
}

INLINE Value* PlaceIn(PackedB b, uint row, long p) {
  return PanelOf(b, row).values + (b.layout == kAlongK
                                       ? row % TILE_N * B_ROW + p
                                       : p * TILE_N + row % TILE_N);
}

// Each part goes straight from memory to every lane.
INLINE Vector FactorAt(PackedB b, uint row, long p) {
  const global Real* source =
      (const global Real*)(b.source + row * b.source_stride + p);
  const Real* packed = (const Real*)PlaceIn(b, row, p);
  Vector factor;
  UNROLL for (int part = 0; part < PARTS; ++part) {
    factor.part[part] = b.layout == kInPlace ? source[part] : packed[part];
  }
  return factor;
}

// It may run into the padding.
INLINE void FillWithSpares(Value* values, long count) {
  NO_UNROLL for (long i = 0; i < PARTS * count; i += LANES) {
    STORE_LANES(__private, (Lanes)RealPart(SPARE), (Real*)values + i);
  }
}

INLINE void PutVector(Value* to, Vector vector) {
  const Vector stored = JoinParts(vector);
  UNROLL for (int i = 0; i < PARTS; ++i) {
    STORE_LANES(__private, stored.part[i], (Real*)to + i * LANES);
  }
}

// From rows of neighbours. The last vector of each may run into the padding.
INLINE void CopyRows(Matrix block, PackedB to) {
  const bool conjugates = Has(block, kConjugated);
  for (int row = 0; row < block.rows; ++row) {
    const global Element* from = Address(block, row, 0);
    Value* place = to.values + row * B_ROW;
    long p = 0;
    for (; p + LANES < block.columns; p += LANES) {
      PutVector(place + p, VectorConjugateIf(conjugates, LoadVector(from + p)));
    }
    const Vector last = LoadFirst(from + p, block.columns - p);
    PutVector(place + p, VectorConjugateIf(conjugates, last));
  }
}

// From columns of neighbours, into `panels` whole panels.
INLINE void CopyAcross(Matrix block, int panels, PackedB to) {
  for (int p = 0; p < block.columns; ++p) {
    const global Element* from = Address(block, 0, p);
    UNROLL for (int i = 0; i < STRIP; i += CACHE_LINE) {
      PREFETCH(from + 8 * block.column_stride + i);
    }
    NO_UNROLL for (int panel = 0; panel < panels; ++panel, from += TILE_N) {
      Value values[TILE_N];
      UNROLL for (int j = 0; j < TILE_N; ++j) {
        values[j] = ConjugateIf(Has(block, kConjugated), Load(from + j));
      }
      UNROLL for (int j = 0; j < TILE_N; ++j) {
        to.values[panel * B_PANEL + p * TILE_N + j] = values[j];
      }
    }
  }
}

INLINE void PackBlock(Matrix block, PackedB to) {
  const bool is_plain = IsPlain(block);
  int row = 0;
  if (is_plain && to.layout == kAcross && block.row_stride == 1) {
    CopyAcross(block, block.rows / TILE_N, to);
    row = block.rows / TILE_N * TILE_N;
  } else if (is_plain && to.layout == kAlongK && block.column_stride == 1) {
    CopyRows(block, to);
    row = block.rows;
  }
  NO_UNROLL for (; row < block.rows; ++row) {
    NO_UNROLL for (int p = 0; p < block.columns; ++p) {
      *PlaceIn(to, row, p) =
          is_plain ? PlainAt(block, row, p) : At(block, row, p);
    }
  }
}

// `uses` tiles will read each panel. What no panel of a triangle stores is left
// as it was, and is never read.
INLINE PackedB PackB(Matrix strip, int uses, Value* values) {
  strip = Resolve(strip);
  PackedB packed = {strip.column_stride == 1 ? kAlongK : kAcross, values,
                    strip.data, strip.row_stride};
  // A copy pays only with many uses, when rows that fall on the same sets of
  // the cache would be fetched again for each.
  if (!CONVERTS && packed.layout == kAlongK && uses <= 4 &&
      strip.rows == TILE_N && IsPlain(strip) && !Has(strip, kConjugated)) {
    packed.layout = kInPlace;
    return packed;
  }
  // The rows that the last panel lacks are never stored.
  NO_UNROLL for (int row = strip.rows; row % TILE_N != 0; ++row) {
    if (packed.layout == kAcross) break;
    FillWithSpares(PlaceIn(packed, row, 0), strip.columns);
  }
  if (packed.layout == kAcross && strip.rows % TILE_N != 0) {
    FillWithSpares(PanelOf(packed, strip.rows).values, strip.columns * TILE_N);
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
