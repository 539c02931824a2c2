// Solves a triangle of a few blocks for many right-hand sides on a GPU. A
// work-group has SIDE columns of B. For each SIDE rows in turn, it takes out
// the unknowns that it has found, as a tile of GEMM, and then a work-item
// substitutes down each column. The tile is square, and has one round.

#include "clblast/kernels/common/divisor.cl"
#include "clblast/kernels/common/share.cl"
#include "clblast/kernels/product/tile.cl"
#include "clblast/kernels/solve/triangle.cl"

#define SIDE TILE_M
#define OWN (SIDE * SIDE / WORK_ITEMS)  // A work-item's elements of a block.

// A diagonal block's equations, in the order in which they are solved.
typedef struct {
  Divisor divisors[SIDE];
  Value factors[SIDE][SIDE];     // By unknown, and then by equation.
  Value values[SIDE][SIDE + 1];  // By column of B, and then by equation.
} System;

// The (equation, unknown) of this work-item's i-th factor. Neighbouring
// work-items take neighbouring addresses.
INLINE int2 FactorPosition(Matrix block, int i) {
  const uint e = LocalId() + i * WORK_ITEMS;
  const int2 at = (int2)(e % SIDE, e / SIDE);
  return block.row_stride == 1 ? at : at.yx;
}

// The identity pads a block that is cut off.
INLINE Value FactorAt(Matrix block, int2 at) {
  const bool is_stored =
      at.x < block.rows && at.y < at.x + (Has(block, kUnitDiagonal) ? 0 : 1);
  return is_stored ? PlainAt(block, Unknown(block, at.x), Unknown(block, at.y))
                   : FromReal(at.x == at.y);
}

INLINE bool IsInside(Matrix block, int2 at) {
  return at.x < block.rows && at.y < block.columns;
}

// Rows past the block's edge keep their places, behind the others.
INLINE local Value* ValueIn(local System* system, Matrix block, int2 at) {
  return &system->values[at.y][at.x < block.rows ? Unknown(block, at.x) : at.x];
}

// Finds unknown `j`, and takes it out of the later equations.
INLINE void Eliminate(int j, const local System* system, Value x[SIDE]) {
  x[j] = DivideBy(x[j], system->divisors[j]);
  UNROLL for (int i = 0; i < SIDE; ++i) {
    if (i > j) x[i] = MultiplyAdd(-system->factors[j][i], x[j], x[i]);
  }
}

INLINE void EliminateQuarter(int first, int size, const local System* system,
                             Value x[SIDE]) {
  if (first >= size) return;
  UNROLL FOR_EACH(step, SIDE / 4, Eliminate(first + step, system, x));
}

// It skips no more than a quarter at a time: each branch holds up the chain.
INLINE void Substitute(int size, local System* system, int column) {
  Value x[SIDE];
  UNROLL for (int i = 0; i < SIDE; ++i) x[i] = system->values[column][i];
  UNROLL FOR_EACH(quarter, 4,
                  EliminateQuarter(quarter * SIDE / 4, size, system, x));
  UNROLL for (int i = 0; i < SIDE; ++i) system->values[column][i] = x[i];
}

// Where this work-item's i-th element of a block lies.
INLINE int2 OwnPosition(int i) {
  const uint e = LocalId() + i * WORK_ITEMS;
  return (int2)(e % SIDE, e / SIDE);
}

INLINE void SolveBlock(Matrix a, Matrix b, int first, Value alpha,
                       local Value* work) {
  const int id = LocalId();
  const Matrix block = Block(a, first, first, SIDE, SIDE);
  const Matrix rows = Block(b, first, 0, SIDE, SIDE);
  // These loads overlap the product.
  Value factors[OWN];
  Value values[OWN];
  UNROLL FOR_EACH(i, OWN, {
    const int2 at = OwnPosition(i);
    factors[i] = FactorAt(block, FactorPosition(block, i));
    values[i] = IsInside(rows, at) ? *Address(rows, at.x, at.y) : ZERO;
  });

  const Range known = {IsLower(a) ? 0 : first + block.rows,
                       IsLower(a) ? first : a.rows};
  Value accumulators[ITEM_COLUMNS][ITEM_ROWS];
  MultiplyTile(Block(a, first, 0, SIDE, a.rows), Transposed(b), known, work,
               accumulators);
  ShareAccumulators(accumulators, 0, work);
  UNROLL for (int i = 0; i < OWN; ++i) {
    values[i] =
        Scale(alpha, values[i]) - TotalInRound(work, id + i * WORK_ITEMS);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  local System* system = (local System*)work;
  UNROLL FOR_EACH(i, OWN, {
    const int2 at = FactorPosition(block, i);
    system->factors[at.y][at.x] = factors[i];
    if (at.x == at.y) system->divisors[at.x] = MakeDivisor(factors[i]);
    *ValueIn(system, block, OwnPosition(i)) = values[i];
  });
  barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL for (int column = id; column < b.columns; column += WORK_ITEMS) {
    Substitute(block.rows, system, column);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int i = 0; i < OWN; ++i) {
    const int2 at = OwnPosition(i);
    if (IsInside(rows, at))
      *Address(rows, at.x, at.y) = *ValueIn(system, block, at);
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

kernel GROUP_SIZE(WORK_ITEMS) void SolveBlocks(
    global Element* a_buffer, MatrixLayout a_layout, global Element* b_buffer,
    MatrixLayout b_layout, long columns_per_group, Value alpha) {
  local Value
      work[MAX(WORK_VALUES, CEIL_DIV(sizeof(System), sizeof(Value)))] ALIGNED(
          16);
  const Share share = ShareOf(b_layout, columns_per_group, get_group_id(0));
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, share.entry);
  const Matrix b = Block(OpenMatrix(b_buffer, b_layout, 0, share.entry), 0,
                         share.column, a.rows, SIDE);
  const int blocks = CEIL_DIV(a.rows, SIDE);
  NO_UNROLL for (int step = 0; step < blocks; ++step) {
    SolveBlock(a, b, (IsLower(a) ? step : blocks - 1 - step) * SIDE, alpha,
               work);
  }
}
