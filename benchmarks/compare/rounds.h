// Times several workloads against each other. Each round is a repetition of
// Google Benchmark, which interleaves them at random and takes the medians.

#ifndef CLBLAST_BENCHMARKS_COMPARE_ROUNDS_H_
#define CLBLAST_BENCHMARKS_COMPARE_ROUNDS_H_

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "benchmarks/common/workload.h"

namespace clblast::benchmarks {

struct Method {
  double round_seconds = 0.02;
  size_t rounds = 5;  // With none, each library only makes the checked call.
};

// A workload that fails has no times.
struct Timing {
  std::optional<double> seconds;
  std::optional<double> first_call_seconds;
  std::string failure;
};

// Roughly the seconds for one call in a round of this length.
double EstimateSeconds(Workload& workload, double round_seconds);

struct Contestant {
  Workload* workload;
  double estimated_seconds;
  Timing* timing;  // Receives the median or the failure.
};

void RunRounds(const std::vector<Contestant>& contestants,
               const Method& method);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARE_ROUNDS_H_
