// The portable GEMM for small and skinny problems: a work-group for each task,
// and no packing.

#include "clblast/kernels/gemm/task.cl"
#include "clblast/kernels/product/tile.cl"

kernel GROUP_SIZE(WORK_ITEMS) void GemmDirect(GEMM_PARAMETERS) {
  local Value work[WORK_VALUES] ALIGNED(16);
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), TILE_K);
  ComputeTile(task.a, task.b, task.depth, task.output, task.is_needed, work);
}
