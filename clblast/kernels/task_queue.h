// The host's side of common/task_queue.cl. A CPU's cores differ in speed: some
// are small, and some share their units with another thread. With equal shares,
// all would wait for the slowest.

#ifndef CLBLAST_KERNELS_TASK_QUEUE_H_
#define CLBLAST_KERNELS_TASK_QUEUE_H_

#include "clblast/kernels/planner.h"

namespace clblast::internal {

struct QueueLayout {
  Index tasks = 0;
  Index cut_tasks = 0;  // The last, which come in pieces.
  Index max_pieces = 1;
  // In the plan's table. With none, each work-group has one task.
  Index counter = kNoTable;
};

class TaskQueue {
 public:
  static constexpr Index kMaxPieces = 8;

  // Two cores seldom differ by as much as smaller tasks would cost.
  static bool MayDiffer(Index cores) { return cores > 2; }

  // Into how many equal tasks work for `cores` is best cut.
  static Index TasksFor(Index cores) {
    return MayDiffer(cores) ? 2 * cores : cores;
  }

  // The same, where the tasks differ in length or cannot come in pieces.
  static Index SmallTasksFor(Index cores) {
    return cores == 1 ? 1 : 2 * TasksFor(cores);
  }

  // For `tasks` that take one core `cycles` in all, and each of which bears
  // being cut into `max_pieces`.
  TaskQueue(const Planner& planner, Index tasks, double cycles,
            Index max_pieces = kMaxPieces);

  Grid grid() const { return {groups_, 1}; }

  // The kernel's last two, for a launch of `plan`.
  void AppendArguments(Plan& plan, Launch& launch) const;

 private:
  Index groups_;
  QueueLayout layout_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_KERNELS_TASK_QUEUE_H_
