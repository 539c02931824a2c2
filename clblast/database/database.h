// Which parameters one device gets: those of a rule, until an entry replaces
// them. Safe to use from any thread.

#ifndef CLBLAST_DATABASE_DATABASE_H_
#define CLBLAST_DATABASE_DATABASE_H_

#include <array>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <utility>

#include "absl/strings/string_view.h"
#include "clblast/core/device_info.h"
#include "clblast/database/entry.h"
#include "clblast/kernels/parameters.h"

namespace clblast::internal {

// The parameters to plan with, and then those to fall back on, in order, if the
// driver refuses a plan.
using ParameterLadder = std::array<Parameters, 4>;

class Database {
 public:
  Database(DeviceInfo device, bool strict_math);

  // A snapshot, which later overrides do not change.
  std::shared_ptr<const ParameterLadder> Find(Precision precision) const;

  // These change nothing if they fail.
  absl::Status Apply(const Entry& entry);
  absl::Status Override(absl::string_view kernel_name, Precision precision,
                        const ParameterMap& values);

  // Merges into `values`.
  absl::Status Retrieve(absl::string_view kernel_name, Precision precision,
                        ParameterMap& values) const;

  // That of the last entry for the kernel, or "rule".
  std::string OriginOf(const std::string& kernel_name,
                       Precision precision) const;

 private:
  const DeviceInfo device_;
  mutable std::mutex mutex_;
  std::array<std::shared_ptr<const ParameterLadder>, kPrecisions.size()>
      ladders_;
  std::map<std::pair<std::string, Precision>, std::string> origins_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_DATABASE_H_
