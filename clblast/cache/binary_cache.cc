#include "clblast/cache/binary_cache.h"

#include "absl/strings/str_cat.h"
#include "clblast/core/error.h"
#include "clblast/platform/log.h"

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

std::string BinaryCache::IdentityOf(const ProgramKey& key) const {
  return absl::StrCat(compiler_.info.name, "\n", compiler_.info.driver_version,
                      "\n", driver_variables_, "\n", compiler_.Options(key),
                      "\n", key.source->text);
}

absl::StatusOr<std::shared_ptr<Program>> BinaryCache::Build(
    cl_context context, const ProgramKey& key) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  CLBLAST_RETURN_IF_ERROR(entry->rejection);

  if (entry->binary.empty() && disk_.is_on()) {
    entry->binary = disk_.Load(IdentityOf(key)).value_or("");
  }
  if (const std::shared_ptr<Program> compiled = entry->compiled.lock();
      compiled && entry->binary.empty()) {
    entry->binary = compiler_.BinaryOf(compiled->handle()).value_or("");
  }
  if (!entry->binary.empty()) {
    auto loaded = compiler_.FromBinary(context, key, entry->binary);
    if (loaded.ok()) {
      return std::make_shared<Program>(*std::move(loaded), compiler_.device,
                                       /*belongs_on_disk=*/false);
    }
    entry->binary.clear();
  }

  if (IsLogging()) {
    Log(absl::StrCat("  compiling ", key.source->name, " with ",
                     key.Defines()));
  }
  auto built = compiler_.FromSource(context, key);
  if (IsRejection(built.status())) entry->rejection = built.status();
  CLBLAST_RETURN_IF_ERROR(built.status());
  auto program = std::make_shared<Program>(*std::move(built), compiler_.device,
                                           disk_.is_on());
  entry->compiled = program;
  return program;
}

absl::Status BinaryCache::Save(const ProgramKey& key, const Program& program) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  if (!entry->binary.empty() && entry->compiled.lock().get() != &program) {
    return absl::OkStatus();
  }
  CLBLAST_ASSIGN_OR_RETURN(binary, compiler_.BinaryOf(program.handle()));
  entry->binary = std::move(binary);
  const absl::Status stored = disk_.Store(IdentityOf(key), entry->binary);
  if (!stored.ok() && IsLogging()) {
    Log(absl::StrCat("  not kept on disk: ", stored.message()));
  }
  return absl::OkStatus();
}

absl::StatusOr<bool> BinaryCache::Verdict(
    const ProgramKey& key, absl::FunctionRef<absl::StatusOr<bool>()> prove) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->verdict_mutex);
  if (entry->is_right) return *entry->is_right;
  {
    // Or each call would set up a proof, only to learn this again.
    const std::lock_guard building(entry->mutex);
    CLBLAST_RETURN_IF_ERROR(entry->rejection);
  }
  const std::string identity = "verdict\n" + IdentityOf(key);
  std::optional<std::string> verdict = disk_.Load(identity);
  if (!verdict) {
    CLBLAST_ASSIGN_OR_RETURN(is_right, prove());
    verdict = is_right ? "right" : "wrong";
    if (IsLogging()) {
      Log(absl::StrCat("  proof of ", key.source->name, ": ", *verdict));
    }
    disk_.Store(identity, *verdict).IgnoreError();
  }
  return entry->is_right.emplace(verdict == "right");
}

void BinaryCache::ForgetRejection(const ProgramKey& key) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  entry->rejection = absl::OkStatus();
}

void BinaryCache::Clear() {
  const std::lock_guard lock(mutex_);
  entries_.clear();
}

}  // namespace clblast::internal
