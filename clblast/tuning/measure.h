// Measures the figures from which the library estimates its kernels' times.
// `clblast tune --kernels=Device` runs this, and made the shipped figures.

#ifndef CLBLAST_TUNING_MEASURE_H_
#define CLBLAST_TUNING_MEASURE_H_

#include "clblast/dispatch/call.h"

namespace clblast::internal {

// For the call's device and data type. A rate that no kernel there has keeps
// its value.
absl::StatusOr<Figures> MeasureFigures(const Call& call);

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_MEASURE_H_
