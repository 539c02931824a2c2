// For kernels whose tasks each take a run of whole columns, of one entry of a
// batch.

#include "clblast/kernels/common/matrix.cl"

typedef struct {
  long entry;
  long column;  // The first.
} Share;

INLINE Share ShareOf(MatrixLayout layout, long columns_per_task, uint task) {
  const uint tasks = CEIL_DIV(layout.columns, columns_per_task);
  const Share share = {task / tasks, task % tasks * columns_per_task};
  return share;
}
