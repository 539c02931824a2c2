// Which parameters one device gets: an override, or else a rule. Safe to use
// from any thread.

#ifndef CLBLAST_DATABASE_DATABASE_H_
#define CLBLAST_DATABASE_DATABASE_H_

#include <array>
#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

#include "absl/strings/string_view.h"
#include "clblast/core/device_info.h"
#include "clblast/kernels/parameters.h"

namespace clblast::internal {

using ParameterMap = std::unordered_map<std::string, std::size_t>;

// The parameters to plan with, and then those to fall back on, in order, if the
// driver refuses a plan.
using ParameterLadder = std::array<Parameters, 3>;

class Database {
 public:
  Database(DeviceInfo device, bool strict_math);

  // A snapshot, which later overrides do not change.
  std::shared_ptr<const ParameterLadder> Find(Precision precision) const;

  // Changes nothing if it fails.
  absl::Status Override(absl::string_view kernel_name, Precision precision,
                        const ParameterMap& values);

  // Merges into `values`.
  absl::Status Retrieve(absl::string_view kernel_name, Precision precision,
                        ParameterMap& values) const;

 private:
  const DeviceInfo device_;
  mutable std::mutex mutex_;
  std::array<std::shared_ptr<const ParameterLadder>, kPrecisions.size()>
      ladders_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_DATABASE_H_
