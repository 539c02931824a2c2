// Cuts a task's block of C into the pieces of a queue.

#include "clblast/kernels/common/task_queue.cl"
#include "clblast/kernels/gemm/task.cl"

INLINE Task PartOfTask(Task task, Range rows, Range columns) {
  const long m = rows.end - rows.begin, n = columns.end - columns.begin;
  task.a = Block(task.a, rows.begin, 0, m, task.a.columns);
  task.b = Block(task.b, columns.begin, 0, n, task.b.columns);
  task.output = OutputBlock(task.output, rows.begin, columns.begin, m, n);
  task.is_needed &= m > 0 && n > 0 && !StoresNothing(task.output.c);
  return task;
}

// Whether C is a triangle whose last blocks have the most work. Those go first,
// so that the last to end are short.
INLINE bool EndsLong(GemmLayout layout) {
  return layout.row_tiles > layout.column_tiles ? layout.c.structure.upper == 0
                                                : layout.c.structure.lower == 0;
}

// Halves the longer side again and again, which keeps what a piece reads small.
// Cuts fall between units of the given sizes.
INLINE Task FindPiece(Gemm gemm, Piece piece, long unit_rows,
                      long unit_columns) {
  const uint last = gemm.layout.tasks - 1;
  Task task =
      FindTask(gemm, EndsLong(gemm.layout) ? last - piece.task : piece.task, 1);
  NO_UNROLL for (int bit = piece.count / 2; bit > 0; bit /= 2) {
    const long m = task.a.rows, n = task.b.rows;
    const bool is_second = piece.index & bit;
    Range rows = {0, m}, columns = {0, n};
    if (m > unit_rows && (m >= n || n <= unit_columns)) {
      rows = PartOfLines(m, unit_rows, is_second, 2);
    } else {
      columns = PartOfLines(n, unit_columns, is_second, 2);
    }
    task = PartOfTask(task, rows, columns);
  }
  return task;
}
