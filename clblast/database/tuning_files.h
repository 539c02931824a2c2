// The user's tuning files: JSON, in the format that docs/tuning.md describes.

#ifndef CLBLAST_DATABASE_TUNING_FILES_H_
#define CLBLAST_DATABASE_TUNING_FILES_H_

#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/status.h"
#include "clblast/core/integers.h"
#include "clblast/database/entry.h"

namespace clblast::internal {

inline constexpr int kTuningFormat = 1;
inline constexpr Index kMaxTuningFileBytes = kMiB;
inline constexpr int kMaxTuningFileDepth = 16;

// The file that a device's results are written to.
std::filesystem::path TuningFileOf(const std::filesystem::path& folder,
                                   const std::string& device);

// The device's entries from every *.json in the folder, in the order of the
// files' names and with its own file last. What is not used, another device's
// file too, gets a line in `problems`.
std::vector<Entry> ReadTuningFiles(const std::filesystem::path& folder,
                                   const std::string& device,
                                   std::vector<std::string>& problems);

// Puts the entries into the device's file, and keeps all else that it has. A
// file that cannot be read whole is left as it is, with an error. With no
// entries, this only finds out whether it would work.
absl::Status UpdateTuningFile(const std::filesystem::path& folder,
                              const std::string& device,
                              const std::vector<Entry>& entries);

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_TUNING_FILES_H_
