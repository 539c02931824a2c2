// Searches for one kernel's best parameters. It applies and stores nothing.

#ifndef CLBLAST_TUNING_TUNER_H_
#define CLBLAST_TUNING_TUNER_H_

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "clblast/database/kernel_names.h"
#include "clblast/dispatch/call.h"
#include "clblast/tuning/workloads.h"

namespace clblast::internal {

struct Measurement {
  Setting setting;
  double seconds =
      0;  // Infinite if it failed to build, to launch or to be right.
  std::string function;  // The OpenCL function that did the work.
  std::string failure;
};

struct TuningOutcome {
  Measurement start;
  // The start, unless a rival has beaten it by more than the noise.
  Measurement best;
  std::vector<Measurement> all;
};

struct TuningJob {
  const KernelName* kernel = nullptr;
  std::vector<Shape> shapes;
  WorkloadOptions options;
  // Of the search space. One member of each variant is tried in any case.
  double fraction = 1;
  // Tried in place of the search space, if there are any.
  std::vector<Setting> candidates;
  int runs = 5;          // The timings of a promising candidate.
  double tolerance = 0;  // The mean squared error that a result may have.
  // Is told of each measurement so far, and how many are planned. Returning
  // false ends the search, with the best that has been found.
  std::function<bool(const TuningOutcome& so_far, std::size_t planned)>
      progress;
};

absl::StatusOr<TuningOutcome> TuneKernel(const Call& call,
                                         const TuningJob& job);

}  // namespace clblast::internal

#endif  // CLBLAST_TUNING_TUNER_H_
