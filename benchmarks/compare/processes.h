// The work that is given to other copies of this program.

#ifndef CLBLAST_BENCHMARKS_COMPARE_PROCESSES_H_
#define CLBLAST_BENCHMARKS_COMPARE_PROCESSES_H_

#include <vector>

#include "benchmarks/common/suites.h"
#include "benchmarks/compare/comparison.h"
#include "benchmarks/compare/options.h"

namespace clblast::benchmarks {

// Runs each row once, so that its programs are in our disk cache and the
// driver's. Failures are left for the timed run to report.
void Precompile(const std::vector<Row>& rows, const Options& options);

// The time of one library's first call, in a new process with empty caches.
Timing TimeFirstCall(const Case& test, Role role, const Options& options);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARE_PROCESSES_H_
