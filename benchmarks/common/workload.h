// Something to time: calls that are enqueued one after another, and one wait.

#ifndef CLBLAST_BENCHMARKS_COMMON_WORKLOAD_H_
#define CLBLAST_BENCHMARKS_COMMON_WORKLOAD_H_

#include <cstddef>
#include <functional>
#include <string>

#include "benchmark/benchmark.h"

namespace clblast::benchmarks {

// Failures are exceptions.
class Workload {
 public:
  virtual ~Workload() = default;

  // Makes `count` calls, and waits for the last.
  virtual void Run(size_t count) = 0;
  // Puts back what the calls read and overwrite.
  virtual void Restore() {}
  // Returns once the workload has let go of the processor.
  virtual void Rest() {}

  // The seconds for each of `count` calls.
  double Time(size_t count);
};

// The message of the exception that `step` throws. Empty if there is none.
std::string FailureOf(const std::function<void()>& step);

// The body of a Google Benchmark: runs `prepare` untimed, and then times one
// call for each iteration. Returns the failure, which `state` also gets.
std::string TimeRepetition(benchmark::State& state, Workload& workload,
                           const std::function<void()>& prepare);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMMON_WORKLOAD_H_
