#include "clblast/runtime/workspace.h"

#include <algorithm>
#include <utility>

#include "clblast/core/error.h"
#include "clblast/runtime/queries.h"

namespace clblast::internal {

Workspace::Workspace(cl_context users_context, BinaryCache& binaries,
                     Index scratch_limit)
    : context(users_context),
      programs(users_context, binaries),
      scratch(users_context, scratch_limit, binaries.driver().CanMigrate()) {}

WorkspaceCache::OnDevice::OnDevice(
    cl_context context, std::shared_ptr<BinaryCache> devices_binaries,
    Index scratch_limit)
    : binaries(std::move(devices_binaries)),
      workspace(context, *binaries, scratch_limit) {}

absl::StatusOr<std::shared_ptr<Workspace>> WorkspaceCache::Get(
    cl_context context, const std::shared_ptr<BinaryCache>& binaries,
    Index scratch_limit) {
  std::vector<Entry> dropped;  // Released after the lock.
  const std::lock_guard lock(mutex_);
  auto found = entries_.find(context);
  const bool is_new = found == entries_.end();
  if (is_new) {
    CLBLAST_CALL_OR_RETURN(clRetainContext, context);
    found =
        entries_.emplace(context, Entry{Handle<cl_context>(context), {}}).first;
  }
  Entry& entry = found->second;
  entry.last_call = ++calls_;
  auto kept = std::find_if(
      entry.devices.begin(), entry.devices.end(),
      [&](const auto& device) { return device->binaries == binaries; });
  if (kept == entry.devices.end()) {
    kept = entry.devices.insert(
        kept, std::make_shared<OnDevice>(context, binaries, scratch_limit));
  }
  std::shared_ptr<Workspace> workspace(*kept, &(*kept)->workspace);
  if (is_new || calls_ % kCallsPerSweep == 0) {
    dropped = Sweep(is_new ? calls_ : calls_ - kCallsPerSweep);
  }
  return workspace;
}

std::vector<WorkspaceCache::Entry> WorkspaceCache::Sweep(
    std::uint64_t unused_since) {
  if (entries_.size() <= kRecentContexts) return {};
  std::vector<Entry*> latest_first;
  latest_first.reserve(entries_.size());
  for (auto& [context, entry] : entries_) latest_first.push_back(&entry);
  std::sort(latest_first.begin(), latest_first.end(),
            [](const Entry* a, const Entry* b) {
              return a->last_call > b->last_call;
            });

  std::vector<Entry> dropped;
  for (std::size_t rank = kRecentContexts; rank < latest_first.size(); ++rank) {
    Entry& entry = *latest_first[rank];
    if (entry.last_call > unused_since) continue;
    // Scratch and its events would count as references too.
    Index programs = 0;
    for (const auto& device : entry.devices) {
      device->workspace.scratch.Clear();
      programs += device->workspace.programs.size();
    }
    if (rank >= kMaxContexts || IsHeldOnlyByUs(entry.context.get(), programs)) {
      dropped.push_back(std::move(entry));
    }
  }
  for (const Entry& entry : dropped) entries_.erase(entry.context.get());
  return dropped;
}

void WorkspaceCache::Clear() {
  absl::flat_hash_map<cl_context, Entry> dropped;  // Released after the lock.
  const std::lock_guard lock(mutex_);
  dropped.swap(entries_);
}

}  // namespace clblast::internal
