// The programs of one device in one context. Safe to use from any thread: a
// thread waits only for the build of a program that it needs itself.

#ifndef CLBLAST_CACHE_PROGRAM_CACHE_H_
#define CLBLAST_CACHE_PROGRAM_CACHE_H_

#include <atomic>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "absl/hash/hash.h"
#include "clblast/cache/binary_cache.h"

namespace clblast::internal {

class ProgramCache {
 public:
  ProgramCache(cl_context context, BinaryCache& binaries)
      : context_(context), binaries_(binaries) {}

  // The program lives as long as this cache.
  absl::StatusOr<Program*> Get(const ProgramKey& key);

  // Forgets that the program failed to build, or was beyond the device's
  // limits.
  void ForgetFailure(const ProgramKey& key);

  Index size() const { return size_; }
  BinaryCache& binaries() const { return binaries_; }

 private:
  struct Entry {
    std::mutex mutex;  // Held while building.
    std::shared_ptr<Program> program;
  };

  Entry& EntryFor(const ProgramKey& key);

  cl_context context_;
  BinaryCache& binaries_;
  std::atomic<Index> size_ = 0;
  std::mutex mutex_;
  std::unordered_map<ProgramKey, Entry, absl::Hash<ProgramKey>> entries_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_PROGRAM_CACHE_H_
