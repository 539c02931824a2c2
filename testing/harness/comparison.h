// Judges what a call has left in an operand's buffer.

#ifndef CLBLAST_TESTING_HARNESS_COMPARISON_H_
#define CLBLAST_TESTING_HARNESS_COMPARISON_H_

#include <vector>

#include "testing/harness/operand.h"

namespace clblast::testing {

// Each vector of values is a whole buffer.
struct Expectation {
  // For each item. If not, not a bit of it may change.
  std::vector<bool> is_written;
  const std::vector<Complex>& values;
  // Zero for exact values. Otherwise an element may be off by this times its
  // scale, beside the rounding when it is stored.
  double tolerance;
  const std::vector<Complex>& scales;
  // The values that there would be with another number in place of an infinite
  // input. Those that differ must not be finite.
  const std::vector<Complex>& perturbed;
};

// |re| + |im|
double Magnitude(Complex value);

void Compare(const Operand& operand, const Expectation& expectation);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_COMPARISON_H_
