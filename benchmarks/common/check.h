// Checks a sample of a result against sums in double, and reads back little.

#ifndef CLBLAST_BENCHMARKS_COMMON_CHECK_H_
#define CLBLAST_BENCHMARKS_COMMON_CHECK_H_

#include "benchmarks/common/library.h"
#include "benchmarks/common/operands.h"

namespace clblast::benchmarks {

// Whether the library holds the result of one call on `operands`. The sample
// has the corners and random elements; for a solve, their residuals.
bool IsRight(const Problem& problem, const Operands& operands,
             Library& library);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_CHECK_H_
