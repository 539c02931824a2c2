// One library's calls, on one problem after another.

#ifndef CLBLAST_BENCHMARKS_COMMON_LIBRARY_CALLS_H_
#define CLBLAST_BENCHMARKS_COMMON_LIBRARY_CALLS_H_

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "benchmarks/common/operands.h"
#include "benchmarks/common/workload.h"
#include "benchmarks/libraries/library.h"

namespace clblast::benchmarks {

class LibraryCalls : public Workload {
 public:
  explicit LibraryCalls(std::unique_ptr<Library> library)
      : library_(std::move(library)) {}

  std::string name() const { return library_->name(); }

  // Makes one call and checks its result, and then sets the operands for
  // timing. Returns that call's seconds.
  double SetProblem(const Problem& given);

  void Run(size_t count) override;
  void Restore() override;
  void Rest() override { library_->Rest(); }

 private:
  void Reserve(const Problem& problem);

  std::unique_ptr<Library> library_;
  // Buffers only grow, so that most problems allocate nothing.
  std::array<size_t, 3> capacities_ = {};
  Call call_;
  // Only for a problem whose calls overwrite what they read.
  std::optional<Operands> to_restore_;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_LIBRARY_CALLS_H_
