// One tile of the CPU kernel: the product of two panels, and its way into C.

#ifndef CLBLAST_KERNELS_GEMM_CPU_TILE_CL_
#define CLBLAST_KERNELS_GEMM_CPU_TILE_CL_

#include "clblast/kernels/gemm/cpu_pack_b.cl"
#include "clblast/kernels/gemm/epilogue.cl"

// A tile's sums in memory, where a vector can start at any row.
typedef struct {
  Real at[NWG][PARTS][MWG];
  Real padding[LANES];
} Sums;

INLINE Vector SumsFrom(const Sums* sums, int row, int column) {
  Vector vector;
  UNROLL for (int part = 0; part < PARTS; ++part) {
    vector.part[part] = LOAD_LANES(__private, &sums->at[column][part][row]);
  }
  return vector;
}

INLINE void UpdateRows(Output tile, int row, int column, int count,
                       Vector sums) {
  UpdateFirst(tile.c.data + row + column * tile.c.column_stride, count,
              tile.alpha, sums, tile.beta);
}

INLINE void StoreSums(Output tile, bool is_plain, const Sums* sums) {
  const bool takes_vectors =
      !(HALF && tile.holds_floats) && (is_plain || !Has(tile.c, kHermitian));
  NO_UNROLL for (int j = 0; j < tile.c.columns; ++j) {
    const Range rows =
        is_plain ? (Range){0, tile.c.rows} : StoredRows(tile.c, j);
    if (takes_vectors) {
      NO_UNROLL for (long i = rows.begin; i < rows.end; i += LANES) {
        UpdateRows(tile, i, j, rows.end - i, SumsFrom(sums, i, j));
      }
      continue;
    }
    NO_UNROLL for (long i = rows.begin; i < rows.end; ++i) {
      const Value sum = FromParts(sums->at[j][0][i], sums->at[j][PARTS - 1][i]);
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

INLINE void AddTerms(const Vector* a, PackedB b, Range range, int vectors,
                     Vector registers[NWG][VECTORS]) {
#pragma unroll 2
  for (long p = range.begin; p < range.end; ++p) {
    UNROLL for (int j = 0; j < NWG; ++j) {
      // Each part goes straight from memory to every lane.
      const Real* parts = (const Real*)PlaceIn(b, j, p);
      Vector factor;
      UNROLL for (int part = 0; part < PARTS; ++part) factor.part[part] =
          parts[part];
      UNROLL for (int i = 0; i < VECTORS; ++i) {
        if (i >= vectors) continue;
        registers[j][i] =
            VectorMultiplyAdd(a[p * vectors + i], factor, registers[j][i]);
      }
    }
  }
}

// Sums the terms in `range`, after those in `sums` if it `resumes`. They go to
// the tile if it `finishes`, and otherwise stay in `sums`.
INLINE void MultiplyTile(const Vector* a, PackedB b, Range range, Output tile,
                         bool is_plain, bool resumes, bool finishes,
                         Sums* sums) {
  // There is a copy of this code for each height of a panel, and of its loop
  // for each layout of B.
  UNROLL for (int vectors = 1; vectors <= VECTORS; ++vectors) {
    if (vectors != CEIL_DIV(tile.c.rows, LANES)) continue;
    if (range.end - range.begin >= 32) PrefetchTile(tile.c, vectors);
    Vector registers[NWG][VECTORS];
    UNROLL for (int e = 0; e < NWG * VECTORS; ++e) {
      const int i = e % VECTORS, j = e / VECTORS;
      registers[j][i] = resumes && i < vectors ? SumsFrom(sums, i * LANES, j)
                                               : Broadcast(ZERO);
    }
    if (b.is_along_k) {
      AddTerms(a, (PackedB){b.values, true}, range, vectors, registers);
    } else {
      AddTerms(a, (PackedB){b.values, false}, range, vectors, registers);
    }
    if (!HALF && is_plain && tile.c.columns == NWG) {
      UNROLL for (int e = 0; e < NWG * VECTORS; ++e) {
        const int i = e % VECTORS, j = e / VECTORS;
        if (i >= vectors) continue;
        const int count = i + 1 < vectors ? LANES : tile.c.rows - i * LANES;
        UpdateRows(tile, i * LANES, j, count, registers[j][i]);
      }
      return;
    }
    // A vector that starts at a triangle's slope runs past the sums.
    const Lanes spare = RealPart(SPARE);
    STORE_LANES(__private, spare, sums->padding);
    UNROLL for (int e = 0; e < NWG * VECTORS; ++e) {
      const int i = e % VECTORS, j = e / VECTORS;
      UNROLL for (int part = 0; part < PARTS; ++part) {
        if (i > vectors) continue;
        STORE_LANES(__private, i < vectors ? registers[j][i].part[part] : spare,
                    &sums->at[j][part][i * LANES]);
      }
    }
  }
  if (finishes) StoreSums(tile, is_plain, sums);
}

#endif  // CLBLAST_KERNELS_GEMM_CPU_TILE_CL_
