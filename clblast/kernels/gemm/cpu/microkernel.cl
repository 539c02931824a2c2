// The CPU's microkernel: the product of two panels, and its way into C.

#include "clblast/kernels/common/output.cl"
#include "clblast/kernels/gemm/cpu/pack_a.cl"
#include "clblast/kernels/gemm/cpu/pack_b.cl"
#include "clblast/kernels/gemm/cpu/prefetches.cl"

// Whether vector.cl can finish and store C's elements.
#define STORES_VECTORS (HAS_ONE_TYPE && !FUSED)

// A tile's accumulators in memory, where a vector can start at any row.
typedef struct {
  Real at[TILE_N][PARTS][TILE_M];
  Real padding[LANES];
} Accumulators;

INLINE Vector VectorAt(const Accumulators* carried, int row, int column) {
  Vector vector;
  UNROLL for (int part = 0; part < PARTS; ++part) {
    vector.part[part] = LOAD_LANES(__private, &carried->at[column][part][row]);
  }
  return vector;
}

// From memory, for the tile of any kind that starts at `row`.
OUTLINED void StoreTile(const Output* output, int row,
                        const Accumulators* carried) {
  const Output tile = OutputBlock(*output, row, 0, TILE_M, TILE_N);
  const bool is_plain = IsPlain(tile.c);
  const bool takes_vectors = STORES_VECTORS && !HoldsValues(tile) &&
                             (is_plain || !Has(tile.c, kHermitian));
  NO_UNROLL for (int j = 0; j < tile.c.columns; ++j) {
    const Range rows =
        is_plain ? (Range){0, tile.c.rows} : StoredRows(tile.c, j);
    if (takes_vectors) {
      NO_UNROLL for (long i = rows.begin; i < rows.end; i += LANES) {
        UpdateFirst(tile.c.data + i + j * tile.c.column_stride, rows.end - i,
                    tile.epilogue, VectorAt(carried, i, j));
      }
      continue;
    }
    NO_UNROLL for (long i = rows.begin; i < rows.end; ++i) {
      const Value sum =
          FromParts(carried->at[j][0][i], carried->at[j][PARTS - 1][i]);
      PutResult(tile, i, j, ResultAt(tile, i, j, sum));
    }
  }
}

INLINE void PrefetchTile(Matrix c, int vectors) {
  NO_UNROLL for (int j = 0; j < c.columns; ++j) {
    const global Element* column = c.data + j * c.column_stride;
    UNROLL for (int i = 0; i < vectors * LANES; i += CACHE_LINE) {
      PREFETCH(column + i);
    }
    PREFETCH(column + vectors * LANES - 1);
  }
}

INLINE void AddTerm(const Vector* a, PackedB b, long p, int vectors,
                    Vector registers[TILE_N][VECTORS]) {
  UNROLL for (int j = 0; j < TILE_N; ++j) {
    const Vector factor = FactorAt(b, j, p);
    UNROLL for (int i = 0; i < VECTORS; ++i) {
      if (i >= vectors) continue;
      registers[j][i] =
          VectorMultiplyAdd(a[p * vectors + i], factor, registers[j][i]);
    }
  }
}

INLINE void AddTerms(const Vector* a, PackedB b, Range range, int vectors,
                     Prefetches* prefetches,
                     Vector registers[TILE_N][VECTORS]) {
  long p = range.begin;
  if ((range.end - p) & 1) AddTerm(a, b, p++, vectors, registers);
  long next_burst = HasBursts(prefetches) ? p : range.end;
  NO_UNROLL for (; p < range.end; p += 2) {
    if (p >= next_burst) {
      PrefetchBurst(prefetches);
      next_burst = HasBursts(prefetches) ? p + prefetches->steps : range.end;
    }
    AddTerm(a, b, p, vectors, registers);
    AddTerm(a, b, p + 1, vectors, registers);
  }
}

// From the registers, for a plain tile that has all its columns.
INLINE void UpdateTile(Matrix c, Epilogue epilogue, int vectors,
                       Vector registers[TILE_N][VECTORS]) {
  UNROLL for (int e = 0; e < TILE_N * VECTORS; ++e) {
    const int i = e % VECTORS, j = e / VECTORS;
    if (i >= vectors) continue;
    UpdateFirst(c.data + i * LANES + j * c.column_stride,
                i + 1 < vectors ? LANES : c.rows - i * LANES, epilogue,
                registers[j][i]);
  }
}

INLINE void AddCarried(const Accumulators* carried, int vectors,
                       Vector registers[TILE_N][VECTORS]) {
  UNROLL for (int e = 0; e < TILE_N * VECTORS; ++e) {
    const int i = e % VECTORS, j = e / VECTORS;
    if (i >= vectors) continue;
    registers[j][i] =
        VectorAdd(registers[j][i], VectorAt(carried, i * LANES, j));
  }
}

INLINE void Carry(Vector registers[TILE_N][VECTORS], int vectors,
                  Accumulators* carried) {
  // A vector that starts at a triangle's slope runs past the accumulators.
  const Lanes spare = RealPart(SPARE);
  STORE_LANES(__private, spare, carried->padding);
  UNROLL for (int e = 0; e < TILE_N * VECTORS; ++e) {
    const int i = e % VECTORS, j = e / VECTORS;
    UNROLL for (int part = 0; part < PARTS; ++part) {
      if (i > vectors) continue;
      STORE_LANES(__private, i < vectors ? registers[j][i].part[part] : spare,
                  &carried->at[j][part][i * LANES]);
    }
  }
}

// One layer's work on up to TILE_N columns of a block of C.
typedef struct {
  PackedA a;
  PackedB b;
  Output output;
  Prefetches* prefetches;
  Accumulators* carried;  // For each tile, unless there is just one layer.
  Flag is_first;
  Flag is_last;
} Panel;

INLINE void MultiplyTilesOfHeight(const Panel* panel, Range tiles, Range terms,
                                  int vectors) {
  const bool is_first = panel->is_first, is_last = panel->is_last;
  const Epilogue epilogue = panel->output.epilogue;
  Matrix c = Block(panel->output.c, tiles.begin * TILE_M, 0, TILE_M, TILE_N);
  const bool stores_registers = !CONVERTS && STORES_VECTORS && is_last &&
                                IsPlain(c) && c.columns == TILE_N;
  NO_UNROLL for (int tile = tiles.begin; tile < tiles.end;
                 ++tile, c.data += TILE_M) {
    // A shallow tile is too short to hide a wait, or the prefetching itself.
    if (is_last && HAS_ONE_TYPE && terms.end - terms.begin >= 32) {
      PrefetchTile(c, vectors);
    }
    Vector registers[TILE_N][VECTORS];
    UNROLL for (int e = 0; e < TILE_N * VECTORS; ++e) {
      registers[e / VECTORS][e % VECTORS] = Broadcast(ZERO);
    }
    // There is a copy of the loop for each layout of B.
    const Vector* a = PanelAt(panel->a, tile);
    UNROLL for (int layout = kAcross; layout <= kLastLayout; ++layout) {
      const PackedB b = {layout, panel->b.values, panel->b.source,
                         panel->b.source_stride};
      if (layout == panel->b.layout) {
        AddTerms(a, b, terms, vectors, panel->prefetches, registers);
      }
    }
    Accumulators* carried = panel->carried + (is_first && is_last ? 0 : tile);
    if (!is_first) AddCarried(carried, vectors, registers);
    if (!stores_registers) {
      Carry(registers, vectors, carried);
      if (is_last) StoreTile(&panel->output, tile * TILE_M, carried);
    } else if (UsesOld(epilogue)) {
      UpdateTile(c, epilogue, vectors, registers);
    } else {
      // The same, with no test of beta for each vector.
      UpdateTile(c, (Epilogue){epilogue.alpha, ZERO}, vectors, registers);
    }
  }
}

// For one tile of any kind, or several that are whole and plain: sums `terms`,
// and adds those that earlier layers have carried. The last layer's totals go
// to C, and any other's are carried on.
OUTLINED void MultiplyTiles(const Panel* panel, Range tiles, Range terms) {
  const int rows =
      min(panel->output.c.rows - tiles.begin * TILE_M, (long)TILE_M);
  // There is a copy of the code for each height of a tile.
  UNROLL for (int vectors = 1; vectors <= VECTORS; ++vectors) {
    if (vectors != CEIL_DIV(rows, LANES)) continue;
    MultiplyTilesOfHeight(panel, tiles, terms, vectors);
  }
}
