// How a CPU shares out a triangle. Its drivers give each core a run of
// neighbouring work-groups, so those must have equal work. Two tiles that are
// as far from opposite corners have that between them.

#include "clblast/kernels/common/value.cl"

// The task after `number` for this work-group, or `tasks` at the end.
INLINE uint NextPairedTask(uint number, uint tasks) {
  const uint opposite = tasks - 1 - number;
  return opposite < get_num_groups(0) ? tasks : opposite;
}

// Loops over this work-group's own task and, with half as many groups as tasks,
// the one that is as far from the end.
#define FOR_EACH_PAIRED_TASK(number, tasks)                       \
  NO_UNROLL for (uint number = get_group_id(0); number < (tasks); \
                 number = NextPairedTask(number, tasks))
