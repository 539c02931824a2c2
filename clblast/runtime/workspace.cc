#include "clblast/runtime/workspace.h"

#include <algorithm>
#include <utility>

#include "clblast/core/error.h"

namespace clblast::internal {

Workspace::Workspace(cl_context users_context, BinaryCache& binaries,
                     Index scratch_limit)
    : context(users_context),
      programs(users_context, binaries),
      scratch(users_context, scratch_limit) {}

absl::StatusOr<std::shared_ptr<Workspace>> RecentWorkspaces::Get(
    cl_context context) {
  Kept evicted;  // Released after the lock.
  const std::lock_guard lock(mutex_);
  auto found = std::find_if(kept_.begin(), kept_.end(), [&](const Kept& kept) {
    return kept.context.get() == context;
  });
  if (found == kept_.end()) {
    CLBLAST_RETURN_IF_ERROR(
        OpenClStatus(clRetainContext(context), "clRetainContext"));
    Kept added = {
        Handle<cl_context>(context),
        std::make_shared<Workspace>(context, binaries_, scratch_limit_)};
    if (kept_.size() == kMaxContexts) {
      evicted = std::move(kept_.back());
      kept_.pop_back();
    }
    found = kept_.insert(kept_.end(), std::move(added));
  }
  std::rotate(kept_.begin(), found, found + 1);
  return kept_.front().workspace;
}

void RecentWorkspaces::Clear() {
  std::vector<Kept> evicted;  // Released after the lock.
  const std::lock_guard lock(mutex_);
  evicted.swap(kept_);
}

}  // namespace clblast::internal
