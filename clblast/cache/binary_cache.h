// What the compiler has made for one device, so that each program is compiled
// once however many contexts want it. Safe to use from any thread.

#ifndef CLBLAST_CACHE_BINARY_CACHE_H_
#define CLBLAST_CACHE_BINARY_CACHE_H_

#include <memory>
#include <mutex>
#include <string>

#include "absl/container/flat_hash_map.h"
#include "clblast/cache/program.h"
#include "clblast/core/program_key.h"

namespace clblast::internal {

class BinaryCache {
 public:
  explicit BinaryCache(cl_device_id device) : device_(device) {}

  // A program for `context`. What the compiler has rejected is not tried again.
  absl::StatusOr<std::shared_ptr<Program>> Build(cl_context context,
                                                 const ProgramKey& key);

 private:
  struct Entry {
    std::mutex mutex;  // Held while compiling.
    absl::Status rejection;
    std::string binary;
    // Asking for a binary can take as long as compiling, so we wait until a
    // second context needs it.
    std::weak_ptr<Program> compiled;
  };

  std::shared_ptr<Entry> EntryFor(const ProgramKey& key);

  cl_device_id device_;
  std::mutex mutex_;
  absl::flat_hash_map<ProgramKey, std::shared_ptr<Entry>> entries_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_BINARY_CACHE_H_
