#include "clblast/kernels/task_queue.h"

#include <algorithm>

namespace clblast::internal {
namespace {

// With less, cores would wait for their turns at the counter.
constexpr double kMinPieceCycles = 16 * kKiB;

}  // namespace

TaskQueue::TaskQueue(const Planner& planner, Index tasks, double cycles,
                     Index max_pieces)
    : groups_(tasks), layout_{tasks} {
  const Index cores = planner.CoresFor(cycles);
  const double pieces = cycles / tasks / kMinPieceCycles;
  if (cores == 1 || tasks <= cores || pieces < 1 ||
      !planner.plan.allows_counters()) {
    return;
  }
  groups_ = cores;
  // Each core starts on a whole task.
  layout_.cut_tasks = std::min(tasks - cores, cores / 2);
  layout_.max_pieces = FloorPowerOfTwo(
      std::min<double>(pieces, std::min(max_pieces, kMaxPieces)));
}

void TaskQueue::AppendArguments(Plan& plan, Launch& launch) const {
  QueueLayout layout = layout_;
  if (groups_ < layout.tasks) layout.counter = plan.AddCounterToTable();
  launch.Arguments(plan.TableBuffer(), layout);
}

}  // namespace clblast::internal
