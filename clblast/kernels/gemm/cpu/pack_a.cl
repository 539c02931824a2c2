// Packs A for the CPU kernel. A panel has VECTORS vectors of rows for each step
// of k, and the last has only as many as it needs. Rows past the edge hold
// SPARE or repeated values: their sums are never stored.

#include "clblast/kernels/common/cpu_edge.cl"
#include "clblast/kernels/common/matrix.cl"

typedef struct {
  Vector* vectors;
  int panel_length;
} PackedA;

INLINE Vector* PanelAt(PackedA a, int panel) {
  return a.vectors + panel * a.panel_length;
}

// A is packed in pieces of LANES rows by RUN columns. Those of a piece go to
// every `step`-th vector from `to` on.
#define RUN MAX(LANES, 8)

INLINE void CopyColumns(Matrix piece, Vector* to, int step) {
#pragma unroll 4
  for (int p = 0; p < piece.columns; ++p) {
    const global Element* from = piece.data + p * piece.column_stride;
    PREFETCH(from + 2 * RUN * piece.column_stride);
    to[p * step] =
        VectorConjugateIf(Has(piece, kConjugated), LoadFirst(from, piece.rows));
  }
}

// Whole squares, for which a panel has room.
INLINE void TransposeRows(Matrix piece, Vector* to, int step) {
  NO_UNROLL for (int first = 0; first < piece.columns; first += LANES) {
    Vector square[LANES];
    UNROLL for (int row = 0; row < LANES; ++row) {
      const global Element* from =
          Address(piece, min(row, (int)piece.rows - 1), first);
      PREFETCH(from + LANES * piece.row_stride);
      square[row] = VectorConjugateIf(Has(piece, kConjugated),
                                      LoadFirst(from, piece.columns - first));
    }
    TransposeSquare(square);
    UNROLL for (int p = 0; p < LANES; ++p) to[(first + p) * step] = square[p];
  }
}

INLINE void GatherPiece(Matrix piece, bool is_plain, Vector* to, int step) {
  const int rows = !is_plain && StoresNothing(piece) ? 0 : piece.rows;
  NO_UNROLL for (int p = 0; p < piece.columns; ++p) {
    to[p * step] = Broadcast(rows == 0 ? ZERO : SPARE);
  }
  NO_UNROLL for (int i = 0; i < rows; ++i) {
    NO_UNROLL for (int p = 0; p < piece.columns; ++p) {
      SetLane(to + p * step, i,
              is_plain ? PlainAt(piece, i, p) : At(piece, i, p));
    }
  }
}

// The columns that a core streams well at once.
#define PANEL_RUN 8

// The usual case: `count` whole panels of a plain, column-major matrix. A piece
// as tall as a panel reads and writes whole cache lines.
INLINE void CopyPanels(Matrix a, int count, PackedA panels) {
  NO_UNROLL for (int first = 0; first < a.columns; first += PANEL_RUN) {
    const int end = min(first + PANEL_RUN, (int)a.columns);
    NO_UNROLL for (int panel = 0; panel < count; ++panel) {
      NO_UNROLL for (int p = first; p < end; ++p) {
        const global Element* from =
            a.data + panel * TILE_M + p * a.column_stride;
        UNROLL for (int i = 0; i < TILE_M; i += CACHE_LINE) {
          PREFETCH(from + 2 * PANEL_RUN * a.column_stride + i);
        }
        UNROLL for (int i = 0; i < VECTORS; ++i) {
          PanelAt(panels, panel)[p * VECTORS + i] = VectorConjugateIf(
              Has(a, kConjugated), LoadVector(from + i * LANES));
        }
      }
    }
  }
}

// The same from a row-major matrix of at least LANES columns. The last square
// of each few rows may overlap the one before.
INLINE void TransposePanels(Matrix a, int count, PackedA panels) {
  NO_UNROLL for (uint vector = 0; vector < count * VECTORS; ++vector) {
    const global Element* rows = a.data + vector * LANES * a.row_stride;
    Vector* to = PanelAt(panels, vector / VECTORS) + vector % VECTORS;
    NO_UNROLL for (long next = 0; next < a.columns; next += LANES) {
      const long first = min(next, a.columns - LANES);
      Vector square[LANES];
      UNROLL for (int row = 0; row < LANES; ++row) {
        const global Element* from = rows + first + row * a.row_stride;
        PREFETCH(from + LANES * a.row_stride);
        square[row] = VectorConjugateIf(Has(a, kConjugated), LoadVector(from));
      }
      TransposeSquare(square);
      UNROLL for (int p = 0; p < LANES; ++p) {
        to[(first + p) * VECTORS] = square[p];
      }
    }
  }
}

INLINE void PackPieces(Matrix a, PackedA panels) {
  const bool is_general = IsPlain(a);
  const int vectors = CEIL_DIV(a.rows, LANES);
  const int runs = CEIL_DIV(a.columns, RUN);
  // The inner loop follows A's memory.
  const bool by_columns = a.row_stride == 1;
  for (int outer = 0; outer < (by_columns ? runs : vectors); ++outer) {
    for (int inner = 0; inner < (by_columns ? vectors : runs); ++inner) {
      const uint vector = by_columns ? inner : outer;
      const int p = (by_columns ? outer : inner) * RUN;
      const int step = min((uint)VECTORS, vectors - vector / VECTORS * VECTORS);
      Vector* to =
          PanelAt(panels, vector / VECTORS) + p * step + vector % VECTORS;
      Matrix piece = Block(a, vector * LANES, p, LANES, RUN);
      if (!is_general) {
        // What a whole panel lacks is never read.
        const int first_row = vector / VECTORS * TILE_M;
        if (StoresNothing(Resolve(Block(a, first_row, p, TILE_M, RUN))))
          continue;
        piece = Resolve(piece);
      }
      const bool is_plain = is_general || IsPlain(piece);
      if (is_plain && piece.row_stride == 1) {
        CopyColumns(piece, to, step);
      } else if (is_plain && piece.column_stride == 1) {
        TransposeRows(piece, to, step);
      } else {
        GatherPiece(piece, is_plain, to, step);
      }
    }
  }
}

INLINE PackedA PackA(Matrix a, Vector* vectors) {
  const PackedA panels = {vectors,
                          CEIL_DIV(a.columns, LANES) * LANES * VECTORS};
  a = Resolve(a);
  int whole = IsPlain(a) ? a.rows / TILE_M : 0;
  if (whole > 0 && a.row_stride == 1) {
    CopyPanels(a, whole, panels);
  } else if (a.column_stride == 1 && a.columns >= LANES) {
    TransposePanels(a, whole, panels);
  } else {
    whole = 0;
  }
  PackPieces(Block(a, whole * TILE_M, 0, a.rows, a.columns),
             (PackedA){PanelAt(panels, whole), panels.panel_length});
  return panels;
}
