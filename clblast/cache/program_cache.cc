#include "clblast/cache/program_cache.h"

#include <utility>

#include "clblast/core/error.h"

namespace clblast::internal {

ProgramCache::Entry& ProgramCache::EntryFor(const ProgramKey& key) {
  const std::lock_guard lock(mutex_);
  return entries_[key];
}

absl::StatusOr<Program*> ProgramCache::Get(const ProgramKey& key) {
  Entry& entry = EntryFor(key);
  const std::lock_guard lock(entry.mutex);
  if (entry.program == nullptr) {
    CLBLAST_ASSIGN_OR_RETURN(program, binaries_.Build(context_, key));
    entry.program = std::move(program);
    ++size_;
  }
  return entry.program.get();
}

void ProgramCache::ForgetFailure(const ProgramKey& key) {
  binaries_.ForgetRejection(key);
  Entry& entry = EntryFor(key);
  const std::lock_guard lock(entry.mutex);
  if (entry.program != nullptr) entry.program->ForgetRefusal();
}

}  // namespace clblast::internal
