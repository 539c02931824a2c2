// The libraries that are timed, behind one interface. All but ours are loaded
// at run time. Failures, other than a refused call, are exceptions.

#ifndef CLBLAST_BENCHMARKS_LIBRARIES_LIBRARY_H_
#define CLBLAST_BENCHMARKS_LIBRARIES_LIBRARY_H_

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "benchmarks/common/routines.h"
#include "testing/harness/elements.h"

namespace clblast::benchmarks {

using testing::Bytes;

// Starts one call, and returns the library's status: zero unless it refuses.
using Call = std::function<int()>;

class Library {
 public:
  virtual ~Library() = default;

  virtual std::string name() const = 0;

  // What it computes in place of a Matmul whose types it lacks.
  virtual Problem Nearest(const Problem& problem) const { return problem; }

  // Replaces a buffer by one of this size.
  virtual void Allocate(Slot slot, size_t bytes) = 0;
  // To the buffer's start.
  virtual void Write(Slot slot, const void* source, size_t bytes) = 0;
  // From the buffer's start to `offset`, with no overlap.
  virtual void Repeat(Slot slot, size_t offset, size_t bytes) = 0;
  // From the start of kA to that of kOut, in turn with the calls.
  virtual void CopyToOut(size_t bytes) = 0;
  virtual Bytes ReadOut(size_t offset, size_t bytes) = 0;

  // Does all the work that is not the library's own. The result is good until
  // the next Prepare or Allocate.
  virtual Call Prepare(const Problem& problem) = 0;
  virtual void Wait() = 0;
  // Returns once the library has let go of the processor.
  virtual void Rest() {}
  virtual std::string Explain(int status) const {
    return "status " + std::to_string(status);
  }
};

std::unique_ptr<Library> Ours();

// Each is null if it is not installed. CLBlast must be at a `path` that is not
// empty.
std::unique_ptr<Library> LoadClblast(const std::string& path);
std::unique_ptr<Library> LoadCublas();
std::unique_ptr<Library> LoadOpenBlas();
// From any library that has its Fortran names, such as PyTorch's.
std::unique_ptr<Library> LoadMkl(const std::string& path);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_LIBRARIES_LIBRARY_H_
