// One step of the LU of a tall panel, of up to WIDTH columns. It eliminates
// column j, and each work-group nominates a pivot for the next. The first step
// has j = -1, and only nominates.
//
// The two rows of a swap belong to different work-groups. So each nominee, and
// the row on the diagonal, is copied to scratch in the step before. Steps take
// turns with two sets of copies.

#include "clblast/kernels/common/divisor.cl"
#include "clblast/kernels/panel/panel.cl"
#include "clblast/kernels/panel/pivot.cl"

// A row's copy ends with a place for its number, which is negative for none.
#define COPY_LENGTH (WIDTH + 1)

typedef struct {
  global Value* copies;  // Each work-group's nominee, and the diagonal's row.
  long groups;
} Nominees;

INLINE Nominees NomineesFor(int j, Nominees all) {
  all.copies += (j & 1) * (all.groups + 1) * COPY_LENGTH;
  return all;
}

INLINE global Value* CopyOf(Nominees nominees, int number) {
  return nominees.copies + number * COPY_LENGTH;
}

INLINE uint GroupOf(int row, Nominees nominees) {
  return (uint)row / WORK_ITEMS % (uint)nominees.groups;
}

// Of this work-item's share.
INLINE Candidate BestNominee(Nominees nominees, int j) {
  Candidate own = NO_CANDIDATE;
  for (int g = LocalId(); j >= 0 && g < nominees.groups; g += WORK_ITEMS) {
    const global Value* copy = CopyOf(nominees, g);
    const int row = *(const global int*)(copy + WIDTH);
    const Candidate nominee = MakeCandidate(copy[j], row, j);
    if (row >= 0) own = Better(own, nominee);
  }
  return own;
}

// Each work-group writes those of the two rows that it has.
INLINE void Swap(Matrix a, int j, int pivot, Nominees nominees,
                 local Value* pivot_row) {
  const uint group = GroupAmong(nominees.groups);
  for (int c = LocalId(); j >= 0 && c < a.columns; c += WORK_ITEMS) {
    const Value displaced = CopyOf(nominees, nominees.groups)[c];
    pivot_row[c] = CopyOf(nominees, GroupOf(pivot, nominees))[c];
    if (group == GroupOf(pivot, nominees)) *Address(a, pivot, c) = displaced;
    if (group == GroupOf(j, nominees)) *Address(a, j, c) = pivot_row[c];
  }
}

// `rest` and `pivot_row` start at the pivot's column. Returns the next one's.
INLINE Value EliminateInRow(Matrix rest, long i, const local Value* pivot_row,
                            Divisor divisor) {
  // A load cannot pass a store that might alias it, so all go first.
  Value x[WIDTH];
  LoadRow(rest, i, x, WIDTH);
  x[0] = DivideBy(x[0], divisor);
  UNROLL for (int c = 1; c < WIDTH; ++c) {
    if (c < (int)rest.columns) x[c] = MultiplyAdd(-x[0], pivot_row[c], x[c]);
  }
  StoreRow(rest, i, x, WIDTH);
  return x[1];
}

// Returns the best of this work-item's rows in the next column.
INLINE Candidate Eliminate(Matrix a, int j, const local Value* pivot_row,
                           int groups) {
  const Divisor divisor =
      MakeDivisor(j < 0 || IsZero(pivot_row[j]) ? ONE : pivot_row[j]);
  Candidate own = NO_CANDIDATE;
  FOR_OWN_ROWS(i, a, groups) {
    if (i <= j) continue;
    const Value next = j < 0 ? *Address(a, i, 0)
                             : EliminateInRow(Block(a, 0, j, a.rows, WIDTH), i,
                                              pivot_row + j, divisor);
    own = Better(own, MakeCandidate(next, i, j + 1));
  }
  return own;
}

INLINE void Nominate(Matrix a, int j, int row, Nominees nominees) {
  const uint group = GroupAmong(nominees.groups);
  const bool has_diagonal = j < a.columns && group == GroupOf(j, nominees);
  global Value* copy = CopyOf(nominees, group);
  if (LocalId() == 0) *(global int*)(copy + WIDTH) = row;
  for (int c = LocalId(); c < a.columns; c += WORK_ITEMS) {
    const Value on_diagonal = has_diagonal ? *Address(a, j, c) : ZERO;
    copy[c] = row >= 0 ? *Address(a, row, c) : ZERO;
    if (has_diagonal) CopyOf(nominees, nominees.groups)[c] = on_diagonal;
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void EliminateColumn(PANEL_PARAMETERS(int),
                                                   global Value* copies,
                                                   MatrixLayout copies_layout,
                                                   long j) {
  local Election elections[2];
  local Value pivot_row[WIDTH];
  const uint groups = copies_layout.columns / 2 - 1;
  const long entry = (uint)get_group_id(0) / groups;
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, entry);
  const Nominees all = {copies + OffsetOf(copies_layout, 0, entry), groups};
  const Candidate nominee = BestNominee(NomineesFor(j, all), j);
  OpenElections(elections, 2);
  // The first step and the last go through the barriers too: POCL miscompiles
  // those under a condition.
  barrier(CLK_LOCAL_MEM_FENCE);
  const int pivot = BEST_ROW_IN_GROUP(nominee, elections);
  Swap(a, j, pivot, NomineesFor(j, all), pivot_row);
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

  const Candidate own = Eliminate(a, j, pivot_row, groups);
  const int row = BEST_ROW_IN_GROUP(own, elections + 1);
  barrier(CLK_GLOBAL_MEM_FENCE);
  Nominate(a, j + 1, row, NomineesFor(j + 1, all));
  if (j >= 0 && GroupAmong(groups) == groups - 1 && LocalId() == 0) {
    scalars[OffsetOf(scalars_layout, 0, entry) + j] = first + pivot + 1;
    Report(info + OffsetOf(info_layout, 0, entry), first + j,
           IsZero(pivot_row[j]) ? 0 : -1);
  }
}
