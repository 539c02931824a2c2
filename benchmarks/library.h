// The libraries that are timed, behind one interface. All but ours are loaded
// at run time, and left out if they are not installed.

#ifndef CLBLAST_BENCHMARKS_LIBRARY_H_
#define CLBLAST_BENCHMARKS_LIBRARY_H_

#include <cstddef>
#include <memory>
#include <string>

#include "testing/harness/elements.h"

namespace clblast::benchmarks {

using testing::Bytes;

// C = op(A) op(B), on tight column-major matrices.
struct GemmShape {
  Precision precision;
  bool a_transposed;
  bool b_transposed;
  size_t m;
  size_t n;
  size_t k;

  size_t a_ld() const { return a_transposed ? k : m; }
  size_t b_ld() const { return b_transposed ? n : k; }
};

class Library {
 public:
  virtual ~Library() = default;

  virtual std::string name() const = 0;

  // Copies the operands to the library's memory, in place of the last ones.
  virtual void Load(const Bytes& a, const Bytes& b, const Bytes& c) = 0;
  // Starts a product. False if the library refuses it.
  virtual bool Gemm(const GemmShape& shape) = 0;
  virtual void Wait() = 0;
  // Returns once the library has let go of the processor.
  virtual void Rest() {}
  virtual Bytes ReadC() = 0;
};

std::unique_ptr<Library> Ours();

// Each is null if it is not there.
std::unique_ptr<Library> LoadClblast();
std::unique_ptr<Library> LoadCublas();
std::unique_ptr<Library> LoadOpenBlas();

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_LIBRARY_H_
