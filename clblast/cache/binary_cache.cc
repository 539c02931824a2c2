#include "clblast/cache/binary_cache.h"

#include "absl/strings/str_cat.h"
#include "clblast/cache/compiler.h"
#include "clblast/cache/driver_variables.h"
#include "clblast/cache/hopper_assembler.h"
#include "clblast/core/environment.h"
#include "clblast/core/error.h"
#include "clblast/core/log.h"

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

absl::StatusOr<std::string> BinaryCache::IdentityOf(
    const ProgramKey& key) const {
  CLBLAST_ASSIGN_OR_RETURN(options, BuildOptions(device_, key));
  return absl::StrCat(device_identity_, "\n", DriverVariables(), "\n", options,
                      "\n", key.source().text);
}

absl::StatusOr<std::shared_ptr<Program>> BinaryCache::Build(
    cl_context context, const ProgramKey& key) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  CLBLAST_RETURN_IF_ERROR(entry->rejection);

  if (entry->binary.empty() && disk_.is_on()) {
    CLBLAST_ASSIGN_OR_RETURN(identity, IdentityOf(key));
    entry->binary = disk_.Load(identity).value_or("");
  }
  if (const std::shared_ptr<Program> compiled = entry->compiled.lock();
      compiled && entry->binary.empty()) {
    entry->binary = BinaryOf(compiled->handle(), device_).value_or("");
  }
  if (!entry->binary.empty()) {
    auto loaded = BuildFromBinary(context, device_, key, entry->binary);
    if (loaded.ok()) {
      return std::make_shared<Program>(*std::move(loaded), device_,
                                       /*belongs_on_disk=*/false);
    }
    entry->binary.clear();
  }

  if (IsLogging()) {
    Log(absl::StrCat("  compiling ", key.source().name, " with ",
                     key.Defines()));
  }
  auto built = BuildFromSource(context, device_, key);
  if (IsRejection(built.status())) entry->rejection = built.status();
  CLBLAST_RETURN_IF_ERROR(built.status());
  auto program =
      std::make_shared<Program>(*std::move(built), device_, disk_.is_on());
  entry->compiled = program;
  return program;
}

absl::Status BinaryCache::Save(cl_context context, const ProgramKey& key,
                               const Program& program) {
  const std::shared_ptr<Entry> entry = EntryFor(key);
  const std::lock_guard lock(entry->mutex);
  if (!entry->binary.empty() && entry->compiled.lock().get() != &program) {
    return absl::OkStatus();
  }
  CLBLAST_ASSIGN_OR_RETURN(binary, BinaryOf(program.handle(), device_));
  entry->binary = std::move(binary);
  // The user's options may be meant for the assembler, which would not see
  // them.
  if (is_hopper_ && disk_.is_on() && GetEnvironment().build_options.empty()) {
    const absl::StatusOr<std::string> code =
        AssembleForHopper(device_, entry->binary);
    if (code.ok() && BuildFromBinary(context, device_, key, *code).ok()) {
      entry->binary = *code;
    }
  }
  CLBLAST_ASSIGN_OR_RETURN(identity, IdentityOf(key));
  const absl::Status stored = disk_.Store(identity, entry->binary);
  if (!stored.ok() && IsLogging()) {
    Log(absl::StrCat("  not kept on disk: ", stored.message()));
  }
  return absl::OkStatus();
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
