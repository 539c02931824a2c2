// The steps of the QR of a tall panel, of up to WIDTH columns. Each work-group
// leaves its part of a sum in a row of `partials`, and in the next launch each
// adds up all the parts.

#define CPU 0
#define LANES 1

#include "clblast/kernels/panel/panel.cl"
#include "clblast/kernels/panel/reflector.cl"
#include "clblast/kernels/panel/sums.cl"

// The columns of `partials`. v^H times column c of the rest is at kBeta + c.
enum { kSquares = 0, kBeta = 3 };

#define STEP_PARAMETERS                                     \
  PANEL_PARAMETERS(Element), global Value *partials_buffer, \
      MatrixLayout partials_layout, long j

typedef struct {
  Matrix a;  // From the diagonal element of column j on.
  Matrix partials;
  global Element* tau;
} Step;

INLINE Step OpenStep(STEP_PARAMETERS) {
  const long entry = (uint)get_group_id(0) / (uint)partials_layout.rows;
  const Step step = {Block(OpenMatrix(a_buffer, a_layout, 0, entry), j, j,
                           a_layout.rows, WIDTH),
                     OpenMatrix(partials_buffer, partials_layout, 0, entry),
                     scalars + OffsetOf(scalars_layout, 0, entry) + j};
  return step;
}

#define OPEN_STEP()                                                        \
  OpenStep(a_buffer, a_layout, scalars, scalars_layout, info, info_layout, \
           first, partials_buffer, partials_layout, j)

// The totals go to `count` columns of the partials, from `column` on.
INLINE void LeaveTotals(const local Sums* sums, Matrix partials, int column,
                        int count) {
  for (int c = LocalId(); c < count; c += WORK_ITEMS) {
    *Address(partials, GroupAmong(partials.rows), column + c) = sums->totals[c];
  }
}

// Takes what all work-groups have left there as the terms.
INLINE void CollectTerms(local Sums* sums, Matrix partials, int column,
                         int count) {
  Value own[WIDTH];
  UNROLL for (int c = 0; c < WIDTH; ++c) own[c] = ZERO;
  NO_UNROLL for (int g = LocalId(); g < partials.rows; g += WORK_ITEMS) {
    Value row[WIDTH];
    LoadRow(Block(partials, 0, column, partials.rows, count), g, row, count);
    UNROLL for (int c = 0; c < WIDTH; ++c) {
      if (c < count) own[c] += row[c];
    }
  }
  UNROLL for (int c = 0; c < WIDTH; ++c) {
    if (c < count) sums->terms[c][LocalId()] = own[c];
  }
}

INLINE void SetTerms(local Sums* sums, Squares squares) {
  UNROLL for (int kind = 0; kind < 3; ++kind) {
    sums->terms[kind][LocalId()] = FromReal(squares.sums[kind]);
  }
}

// Sums the squares below the diagonal.
kernel GROUP_SIZE(WORK_ITEMS) void MeasureColumn(STEP_PARAMETERS) {
  local Sums sums;
  const Step step = OPEN_STEP();
  Squares squares = NoSquares();
  FOR_OWN_ROWS(i, step.a, step.partials.rows) {
    if (i > 0) squares = AddSquares(squares, Broadcast(*Address(step.a, i, 0)));
  }
  SetTerms(&sums, squares);
  AddUp(&sums, 3);
  LeaveTotals(&sums, step.partials, kSquares, 3);
}

// Stores tau and v, and multiplies the other columns by v. Every work-group
// reads alpha, so beta cannot take its place yet.
kernel GROUP_SIZE(WORK_ITEMS) void FindReflector(STEP_PARAMETERS) {
  local Sums sums;
  const Step step = OPEN_STEP();
  const Matrix a = step.a;
  const Value alpha = *a.data;
  CollectTerms(&sums, step.partials, kSquares, 3);
  AddUp(&sums, 3);
  const Reflector h = MakeReflector(alpha, RealPart(sums.totals[kSmall]),
                                    RealPart(sums.totals[kMedium]),
                                    RealPart(sums.totals[kBig]));
  Value dots[WIDTH];
  UNROLL for (int c = 1; c < WIDTH; ++c) dots[c] = ZERO;
  FOR_OWN_ROWS(i, a, step.partials.rows) {
    Value x[WIDTH];
    LoadRow(a, i, x, WIDTH);
    const Value v = i == 0 ? ONE : ToReflectorVector(h, x[0]);
    UNROLL for (int c = 1; c < WIDTH; ++c) {
      dots[c] = MultiplyAdd(Conjugate(v), x[c], dots[c]);
    }
    if (i == 0) {
      *step.tau = h.tau;
      *Address(step.partials, 0, kBeta) = FromReal(h.beta);
    } else {
      *Address(a, i, 0) = v;
    }
  }
  UNROLL for (int c = 1; c < WIDTH; ++c) sums.terms[c - 1][LocalId()] = dots[c];
  AddUp(&sums, WIDTH - 1);
  LeaveTotals(&sums, step.partials, kBeta + 1, WIDTH - 1);
}

// Reflects the other columns, and measures the next.
kernel GROUP_SIZE(WORK_ITEMS) void ApplyReflector(STEP_PARAMETERS) {
  local Sums sums;
  const Step step = OPEN_STEP();
  const Matrix a = step.a;
  const Value tau = *step.tau, beta = *Address(step.partials, 0, kBeta);
  CollectTerms(&sums, step.partials, kBeta + 1, WIDTH - 1);
  AddUp(&sums, WIDTH - 1);
  Squares squares = NoSquares();
  FOR_OWN_ROWS(i, a, step.partials.rows) {
    Value x[WIDTH];
    LoadRow(a, i, x, WIDTH);
    const Value factor = -Multiply(Conjugate(tau), i == 0 ? ONE : x[0]);
    UNROLL for (int c = 1; c < WIDTH; ++c) {
      x[c] = MultiplyAdd(factor, sums.totals[c - 1], x[c]);
    }
    StoreRow(Block(a, 0, 1, a.rows, WIDTH), i, x + 1, WIDTH - 1);
    if (i == 0) *a.data = beta;
    if (i > 1) squares = AddSquares(squares, Broadcast(x[1]));
  }
  SetTerms(&sums, squares);
  AddUp(&sums, 3);
  LeaveTotals(&sums, step.partials, kSquares, 3);
}
