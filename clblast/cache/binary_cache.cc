#include "clblast/cache/binary_cache.h"

#include <utility>

#include "clblast/cache/compiler.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

// As opposed to a lack of memory, which may pass.
bool IsRejection(const absl::Status& status) {
  const StatusCode code = CodeOf(status);
  return code == StatusCode::kOpenCLBuildProgramFailure ||
         code == StatusCode::kInvalidBuildOptions ||
         code == StatusCode::kInvalidBinary;
}

}  // namespace

std::shared_ptr<BinaryCache::Entry> BinaryCache::EntryFor(
    const ProgramKey& key) {
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Entry>& entry = entries_[key];
  if (entry == nullptr) entry = std::make_shared<Entry>();
  return entry;
}

absl::StatusOr<std::shared_ptr<Program>> BinaryCache::Build(
    cl_context context, const ProgramKey& key) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  CLBLAST_RETURN_IF_ERROR(entry->rejection);

  if (const std::shared_ptr<Program> compiled = entry->compiled.lock()) {
    entry->binary = BinaryOf(compiled->handle(), device_).value_or("");
    entry->compiled.reset();
  }
  if (!entry->binary.empty()) {
    auto loaded = BuildFromBinary(context, device_, key, entry->binary);
    if (loaded.ok()) return std::make_shared<Program>(*std::move(loaded));
    entry->binary.clear();
  }

  auto built = BuildFromSource(context, device_, key);
  if (IsRejection(built.status())) entry->rejection = built.status();
  CLBLAST_RETURN_IF_ERROR(built.status());
  auto program = std::make_shared<Program>(*std::move(built));
  entry->compiled = program;
  return program;
}

}  // namespace clblast::internal
