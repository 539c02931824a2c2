// The portable GEMM for small and skinny problems: a group for each task, and
// no packing.

#include "clblast/kernels/gemm/direct_tile.cl"

kernel GROUP_SIZE(ITEMS) void GemmDirect(GEMM_PARAMETERS) {
  local Value work[WORK_VALUES] ALIGNED(16);
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  RunDirectTask(FindTask(gemm, get_group_id(0), DEPTH), work);
}
