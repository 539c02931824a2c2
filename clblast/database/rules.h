// Parameters for any device, from what it reports.

#ifndef CLBLAST_DATABASE_RULES_H_
#define CLBLAST_DATABASE_RULES_H_

#include "clblast/kernels/parameters.h"

namespace clblast::internal {

Parameters ParametersByRule(const DeviceInfo& device, DataType type,
                            FallbackLevel level, bool strict_math);

}  // namespace clblast::internal

#endif  // CLBLAST_DATABASE_RULES_H_
