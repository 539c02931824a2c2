// Gives our library a case's parameters, for as long as the result lives.

#ifndef CLBLAST_BENCHMARKS_COMMON_OVERRIDES_H_
#define CLBLAST_BENCHMARKS_COMMON_OVERRIDES_H_

#include <list>

#include "benchmarks/common/case.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {

// Throws std::runtime_error, and changes nothing, if any of them is refused or
// the device lacks the precision.
std::list<testing::ScopedOverride> Override(const Case& test);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_OVERRIDES_H_
