// Random operands of any size at little cost: each buffer repeats a short
// pattern, so the host never holds more than that.

#ifndef CLBLAST_BENCHMARKS_COMMON_OPERANDS_H_
#define CLBLAST_BENCHMARKS_COMMON_OPERANDS_H_

#include <array>
#include <cstddef>
#include <memory>
#include <vector>

#include "benchmarks/libraries/library.h"

namespace clblast::benchmarks {

using testing::Complex;

// A prime, so that the repeats line up with no matrix and no tile.
inline constexpr size_t kPeriod = 65521;

struct Pattern {
  std::vector<Complex> values;
  Bytes bytes;  // The same, in the problem's precision.
};

// Only a triangle depends on it.
enum class Purpose {
  // It is well conditioned, and every element matters to the result.
  kChecking,
  // But for signs it is so near the identity that a million calls in place
  // change no value's size by much. Its elements still have random bits.
  kTiming,
};

class Operands {
 public:
  Operands(const Problem& problem, Purpose purpose);

  Complex At(Slot slot, size_t index) const {
    const std::vector<Complex>& values = patterns_[slot]->values;
    return values[index % values.size()];
  }

  // The library's buffer must be large enough.
  void Fill(Library& library, Slot slot) const;

 private:
  Problem problem_;
  std::array<std::shared_ptr<const Pattern>, 3> patterns_;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_OPERANDS_H_
