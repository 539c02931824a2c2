// Checks a sample of a result against sums in double, and reads back little.

#ifndef CLBLAST_BENCHMARKS_COMMON_CHECK_H_
#define CLBLAST_BENCHMARKS_COMMON_CHECK_H_

#include <cmath>
#include <set>

#include "benchmarks/common/operands.h"
#include "benchmarks/libraries/library.h"

namespace clblast::benchmarks {

// Whether the library holds the result of one call on `operands`. The sample
// has the corners and random elements; for a solve, their residuals.
bool IsRight(const Problem& problem, const Operands& operands,
             Library& library);

// For IsRight(): some rows and columns of one item of a factorisation.
bool AreFactors(const Problem& problem, const Operands& operands,
                Library& library, size_t item, const std::set<size_t>& rows,
                const std::set<size_t>& columns);

// With the size of its terms, which bounds its error.
struct Sum {
  Complex value = 0;
  double magnitude = 0;

  void Add(Complex term) {
    value += term;
    magnitude += std::abs(term.real()) + std::abs(term.imag());
  }
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_CHECK_H_
