#include "benchmarks/common/workload.h"

#include <chrono>
#include <exception>

#include "absl/strings/str_cat.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {

double Workload::Time(size_t count) {
  const auto start = std::chrono::steady_clock::now();
  Run(count);
  const std::chrono::duration<double> elapsed =
      std::chrono::steady_clock::now() - start;
  return elapsed.count() / count;
}

std::string FailureOf(const std::function<void()>& step) {
  try {
    step();
  } catch (const cl::Error& error) {
    return absl::StrCat(error.what(), " failed with OpenCL error ",
                        error.err());
  } catch (const std::exception& error) {
    return error.what();
  }
  return "";
}

std::string TimeRepetition(benchmark::State& state, Workload& workload,
                           const std::function<void()>& prepare) {
  std::string failure = FailureOf(prepare);
  // One batch, so that the wait is timed. The loop runs even after a failure:
  // Google Benchmark aborts if repetitions differ in their iterations.
  while (state.KeepRunningBatch(state.max_iterations)) {
    if (!failure.empty()) continue;
    failure = FailureOf([&] { workload.Run(state.max_iterations); });
  }
  workload.Rest();
  if (!failure.empty()) state.SkipWithError(failure.c_str());
  return failure;
}

}  // namespace clblast::benchmarks
