// QR of a panel's leaves in registers.

#define CPU 0
#define LANES 1

#include "clblast/kernels/panel/reflector.cl"
#include "clblast/kernels/panel/registers.cl"
#include "clblast/kernels/panel/sums.cl"

// Whether this work-item's r-th row is below the diagonal in column j.
INLINE bool IsBelow(int r, int j) { return r > 0 || ROW(0) > j; }

// This work-item's terms of v^H times a run of the columns.
INLINE void MultiplyRun(int run, const Value v[ROWS], Value x[ROWS][WIDTH],
                        local Sums* sums) {
  UNROLL FOR_EACH(i, RUN, {
    const int c = run * RUN + i;
    Value sum = ZERO;
    UNROLL for (int r = 0; r < ROWS; ++r) {
      sum = MultiplyAdd(Conjugate(v[r]), x[r][c], sum);
    }
    sums->terms[c][LocalId()] = sum;
  });
}

kernel GROUP_SIZE(WORK_ITEMS) void FactorLeaf(PANEL_PARAMETERS(Element),
                                              long column) {
  local Sums sums;
  const int id = LocalId();
  const long entry = get_group_id(0);
  const Matrix a = LeafAt(OpenPanel(a_buffer, a_layout, entry), column);
  global Element* taus = scalars + OffsetOf(scalars_layout, 0, entry) + column;

  Value x[ROWS][WIDTH];
  UNROLL FOR_EACH(r, ROWS, LoadRow(OwnRows(a), OWN(r), x[r], WIDTH));

  NO_UNROLL for (int j = 0; j < a.columns; ++j) {
    // Alpha goes to all as a fourth sum, whose other terms keep even its sign.
    Squares squares = NoSquares();
    UNROLL FOR_EACH(r, ROWS, {
      squares = AddSquares(squares, Broadcast(IsBelow(r, j) ? x[r][0] : ZERO));
    });
    UNROLL for (int kind = 0; kind < 3; ++kind) {
      sums.terms[kind][id] = FromReal(squares.sums[kind]);
    }
    sums.terms[3][id] = id == j ? x[0][0] : -ZERO;
    AddUp(&sums, 4);
    const Reflector h = MakeReflector(
        sums.totals[3], RealPart(sums.totals[kSmall]),
        RealPart(sums.totals[kMedium]), RealPart(sums.totals[kBig]));
    if (id == 0) taus[j] = h.tau;

    Value v[ROWS];
    UNROLL FOR_EACH(r, ROWS, {
      v[r] = IsBelow(r, j) ? ToReflectorVector(h, x[r][0]) : FromReal(id == j);
      if (ROW(r) < (int)a.rows) {
        *Address(OwnRows(a), OWN(r), j) = IsBelow(r, j) ? v[r]
                                          : id == j     ? FromReal(h.beta)
                                                        : x[r][0];
      }
    });
    const int open = a.columns - j;
    UNROLL FOR_EACH(run, WIDTH / RUN, {
      if (run * RUN < open) MultiplyRun(run, v, x, &sums);
    });
    AddUp(&sums, CEIL_DIV(open, RUN) * RUN);
    UNROLL FOR_EACH(r, ROWS, v[r] = -Multiply(Conjugate(h.tau), v[r]));
    UpdateRows(open, v, sums.totals, x);
  }
}

// This work-item's rows of reflector j, with zeros past the last of them.
INLINE void LoadReflector(Matrix leaf, int j, Value v[ROWS]) {
  const int rows = j < WIDTH ? leaf.rows : 0;
  UNROLL FOR_EACH(r, ROWS, {
    const bool is_stored = IsBelow(r, j) && ROW(r) < rows;
    v[r] = is_stored ? *Address(OwnRows(leaf), OWN(r), j)
                     : FromReal(r == 0 && ROW(r) == j);
  });
}

// Reflects columns on the right of a leaf, which is then WIDTH wide.
kernel GROUP_SIZE(WORK_ITEMS) void UpdateBesideLeaf(PANEL_PARAMETERS(Element),
                                                    long column) {
  local Sums sums;
  const uint groups = CEIL_DIV(a_layout.columns - column - WIDTH, COLUMNS);
  const long entry = (uint)get_group_id(0) / groups;
  const Matrix panel = OpenPanel(a_buffer, a_layout, entry);
  const Matrix leaf = LeafAt(panel, column);
  const Matrix a =
      Block(panel, column, column + WIDTH + GroupAmong(groups) * COLUMNS,
            panel.rows, COLUMNS);
  const global Element* taus =
      scalars + OffsetOf(scalars_layout, 0, entry) + column;

  Value x[ROWS][COLUMNS], next[ROWS];
  UNROLL FOR_EACH(r, ROWS, LoadRow(OwnRows(a), OWN(r), x[r], COLUMNS));
  LoadReflector(leaf, 0, next);
  NO_UNROLL for (int j = 0; j < WIDTH; ++j) {
    Value v[ROWS];
    UNROLL for (int r = 0; r < ROWS; ++r) v[r] = next[r];
    const Value tau = taus[j];
    LoadReflector(leaf, j + 1, next);
    UNROLL FOR_EACH(c, COLUMNS, {
      Value sum = ZERO;
      UNROLL for (int r = 0; r < ROWS; ++r) {
        sum = MultiplyAdd(Conjugate(v[r]), x[r][c], sum);
      }
      sums.terms[c][LocalId()] = sum;
    });
    AddUp(&sums, COLUMNS);
    UNROLL FOR_EACH(c, COLUMNS, {
      const Value factor = -Multiply(Conjugate(tau), sums.totals[c]);
      UNROLL for (int r = 0; r < ROWS; ++r) {
        x[r][c] = MultiplyAdd(factor, v[r], x[r][c]);
      }
    });
  }
  UNROLL FOR_EACH(r, ROWS, StoreRow(OwnRows(a), OWN(r), x[r], COLUMNS));
}
