// A panel of Cholesky's factor on a GPU: a diagonal block of up to WIDTH
// columns from `first` on, and all that is below it. A work-item has a row in
// its registers. Every work-group factors the block, and takes some of the
// other rows along.
//
// So with several work-groups, none may overwrite the block. One more
// work-group of the next panel's launch then factors it again, and stores it.

#define ROWS 1

#include "clblast/kernels/common/divisor.cl"
#include "clblast/kernels/panel/registers.cl"

// What the work-items share of one column.
typedef struct ALIGNED(16) {
  Value factors[WIDTH];  // Conjugated, from the diagonal on.
  Value next_pivot;
} Column;

// Mesa unrolls no loop as long as a row.
INLINE void LoadRun(const global Element* from, long stride, int count, int run,
                    Value* x) {
  from += run * RUN * stride;
  UNROLL for (int i = 0; i < RUN; ++i, from += stride) {
    x[run * RUN + i] = run * RUN + i < count ? *from : ZERO;
  }
}

// `groups` share the panel, and there are `all_groups` for each batch entry.
kernel GROUP_SIZE(WORK_ITEMS) void FactorPanel(
    global Element* a_buffer, MatrixLayout a_layout, global int* info,
    MatrixLayout info_layout, long first, long groups, long all_groups) {
  local Column
      columns[2];  // Steps take turns with them, which spares a barrier.
  const int id = LocalId();
  const long entry = (uint)get_group_id(0) / (uint)all_groups;
  const uint group = GroupAmong(all_groups);
  const bool is_late = group == groups;
  const long corner = is_late ? first - WIDTH : first;
  const Matrix a = Block(OpenMatrix(a_buffer, a_layout, 0, entry), corner,
                         corner, is_late ? WIDTH : a_layout.rows, WIDTH);
  const long row = id < WIDTH ? id : id + (long)group * (WORK_ITEMS - WIDTH);
  const bool stores = row < a.rows && (id >= WIDTH || groups == 1 || is_late);

  global Element* to = Address(a, row, 0);
  const int count = row < a.rows ? min(row + 1, a.columns) : 0;
  Value x[WIDTH];
  UNROLL FOR_EACH(run, WIDTH / RUN,
                  LoadRun(to, a.column_stride, count, run, x));
  Real pivot = a.columns > 0 ? RealPart(*a.data) : 1;
  barrier(CLK_GLOBAL_MEM_FENCE);

  int failed = -1;
  const int n = a.columns;
  NO_UNROLL for (int j = 0; j < n; ++j, to += a.column_stride) {
    // One that is not positive is left on the diagonal, and nothing after it.
    const bool is_positive = pivot > 0, is_below = id > j && is_positive;
    const Divisor root = MakeRootDivisor(is_positive ? pivot : 1);
    const Value own = is_below ? x[0] : ZERO;
    const Value factor = FromParts(DivideReal(RealPart(own), root),
                                   DivideReal(ImaginaryPart(own), root));
    local Column* column = columns + j % 2;
    if (id < WIDTH) column->factors[(id - j) & (WIDTH - 1)] = Conjugate(factor);
    if (id == j + 1) {
      column->next_pivot =
          MultiplyAdd(-factor, Conjugate(factor), x[1 % WIDTH]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    const Value result =
        is_below ? factor : FromReal(is_positive ? root.unscaled : pivot);
    if (stores && failed < 0 && (id == j || is_below)) *to = result;
    if (failed < 0 && !is_positive) failed = j;
    pivot = j + 1 < n ? RealPart(column->next_pivot) : 1;
    UNROLL FOR_EACH(run, WIDTH / RUN, {
      // One branch, for the second half of the row.
      if (2 * run * RUN < WIDTH || n - j > WIDTH / 2) {
        UpdateRun(run, -factor, column->factors, x);
      }
    });
  }
  if (group == 0 && id == 0) {
    Report(info + OffsetOf(info_layout, 0, entry), first, failed);
  }
}
