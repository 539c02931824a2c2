// GEMM on a CPU for a few columns, which is bound by reading A. That is decoded
// in registers, ROWS rows at a time, and each run of it serves all COLUMNS.
//
// MAX_ROWS     the most that a task has
// STAGED_RUNS  the runs of each column of B that stay in the first-level cache

#define CPU 1
#define STRUCTURED 0
#define LANES 16  // A run.

#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/gemm/task.cl"

#define DEPTH (STAGED_RUNS * RUN_LENGTH)
// A block's runs are written out, so that they share its scales.
#define STEP MAX(BLOCK_LENGTH, RUN_LENGTH)

typedef struct {
  float16 at[COLUMNS];
} Runs;

// With zeros to the end of the last run. The last column stands in for those
// that the tile lacks.
INLINE void StageB(Matrix b, long first, int depth, Runs* staged) {
  NO_UNROLL for (int j = 0; j < COLUMNS; ++j) {
    const Strided column = {Address(b, min(j, (int)b.rows - 1), first), depth,
                            b.column_stride, false};
    NO_UNROLL for (int p = 0; p < depth; p += RUN_LENGTH) {
      staged[p / RUN_LENGTH].at[j] =
          IN_DECODED_ORDER(ReadOr(column, p, ZERO).part[0]);
    }
  }
}

INLINE void AddRun(float16 a, const Runs* b, Runs* sums) {
  UNROLL for (int j = 0; j < COLUMNS; ++j) sums->at[j] += a * b->at[j];
}

INLINE float Total(float16 x) {
  const float8 eight = x.lo + x.hi;
  const float4 four = eight.lo + eight.hi;
  return (four.x + four.z) + (four.y + four.w);
}

// For the rows from `row` on. The last stands in for those below it.
INLINE void AddRows(const Task* task, int row, long first, int depth,
                    const Runs* staged, float totals[][COLUMNS]) {
  const global uchar* from[ROWS];
  Runs sums[ROWS];
  UNROLL for (int i = 0; i < ROWS; ++i) {
    from[i] =
        RowAt(task->encoded_a, min(row + i, (int)task->a.rows - 1), first);
    UNROLL for (int j = 0; j < COLUMNS; ++j) sums[i].at[j] = 0;
  }
  const long to_next_rows = ROWS * task->encoded_a.row_bytes;
  const int step_bytes = STEP / BLOCK_LENGTH * BLOCK_BYTES;
  int left = depth;
  NO_UNROLL for (; left >= STEP; left -= STEP) {
    UNROLL for (int p = 0; p < STEP; p += RUN_LENGTH, ++staged) {
      UNROLL for (int i = 0; i < ROWS; ++i)
          AddRun(DecodeRun(from[i], p), staged, sums + i);
    }
    UNROLL for (int i = 0; i < ROWS; ++i) {
      UNROLL for (int byte = 0; byte < step_bytes; byte += 64) {
        PREFETCH(from[i] + to_next_rows + byte);
      }
      from[i] += step_bytes;
    }
  }
  UNROLL for (int i = 0; i < ROWS; ++i) {
    if (BLOCK_LENGTH == 1 && left > 0)
      AddRun(DecodeFirst(from[i], 0, left), staged, sums + i);
    UNROLL for (int j = 0; j < COLUMNS; ++j) totals[row + i][j] +=
        Total(sums[i].at[j]);
  }
}

OUTLINED void RunTask(const Gemm* gemm, uint number) {
  Runs staged[STAGED_RUNS];
  float totals[MAX_ROWS][COLUMNS];
  const Task task = FindTask(*gemm, number, STEP);
  if (!task.is_needed) return;
  const int rows = task.a.rows;
  for (int e = 0; e < CEIL_DIV(rows, ROWS) * ROWS * COLUMNS; ++e)
    ((float*)totals)[e] = 0;
  NO_UNROLL for (long p = task.depth.begin; p < task.depth.end; p += DEPTH) {
    const int depth = min((long)DEPTH, task.depth.end - p);
    StageB(task.b, p, depth, staged);
    NO_UNROLL for (int row = 0; row < rows; row += ROWS) {
      AddRows(&task, row, p, depth, staged, totals);
    }
  }
  NO_UNROLL for (int j = 0; j < task.b.rows; ++j) {
    NO_UNROLL for (int i = 0; i < rows; ++i) {
      PutResult(task.output, i, j, ResultAt(task.output, i, j, totals[i][j]));
    }
  }
}

kernel GROUP_SIZE(1) void GemmCpuSkinny(GEMM_PARAMETERS) {
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  RunTask(&gemm, get_group_id(0));
}
