#include "clblast/runtime/workspace.h"

#include <algorithm>
#include <utility>

namespace clblast::internal {
namespace {

Handle<cl_context> Retain(cl_context context) {
  clRetainContext(context);
  return Handle<cl_context>(context);
}

}  // namespace

Workspace::Workspace(cl_context users_context, BinaryCache& binaries,
                     Index scratch_limit)
    : context(Retain(users_context)),
      programs(users_context, binaries),
      scratch(users_context, scratch_limit) {}

std::shared_ptr<Workspace> RecentWorkspaces::Get(cl_context context) {
  std::shared_ptr<Workspace> evicted;  // Released after the lock.
  const std::lock_guard lock(mutex_);
  auto found = std::find_if(workspaces_.begin(), workspaces_.end(),
                            [&](const auto& workspace) {
                              return workspace->context.get() == context;
                            });
  if (found == workspaces_.end()) {
    if (workspaces_.size() == kMaxContexts) {
      evicted = std::move(workspaces_.back());
      workspaces_.pop_back();
    }
    found = workspaces_.insert(
        workspaces_.end(),
        std::make_shared<Workspace>(context, binaries_, scratch_limit_));
  }
  std::rotate(workspaces_.begin(), found, found + 1);
  return workspaces_.front();
}

void RecentWorkspaces::Clear() {
  std::vector<std::shared_ptr<Workspace>> evicted;  // Released after the lock.
  const std::lock_guard lock(mutex_);
  evicted.swap(workspaces_);
}

}  // namespace clblast::internal
