#include "benchmarks/compare/rounds.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <stdexcept>

#include "benchmark/benchmark.h"

namespace clblast::benchmarks {
namespace {

// As many as the operands bear in place. Google Benchmark's own search for the
// number of iterations takes no such limit, and overshoots a round by 40%.
constexpr double kMaxCalls = 1 << 20;
// A call this long dwarfs the waking of threads or of a GPU's context.
constexpr double kLongCallSeconds = 0.02;

size_t CallsIn(double seconds, double seconds_per_call) {
  return std::clamp(std::ceil(seconds / seconds_per_call), 1.0, kMaxCalls);
}

// Only a flag turns interleaving on. The other flags keep the user's
// BENCHMARK_* variables, which are their defaults, from applying here.
void ConfigureGoogleBenchmark() {
  static std::string program = "clblast-bench";  // The library keeps a pointer.
  std::array<std::string, 4> flags = {
      "--benchmark_enable_random_interleaving=true",
      "--benchmark_list_tests=false",
      "--benchmark_out=", "--benchmark_min_warmup_time=0"};
  std::vector<char*> words = {program.data()};
  for (std::string& flag : flags) words.push_back(flag.data());
  int count = words.size();
  benchmark::Initialize(&count, words.data());
}

void RunRound(benchmark::State& state, const Contestant& contestant) {
  Workload& workload = *contestant.workload;
  Timing& timing = *contestant.timing;
  const std::string failure = TimeRepetition(state, workload, [&] {
    if (!timing.failure.empty()) throw std::runtime_error(timing.failure);
    workload.Restore();
    if (contestant.estimated_seconds < kLongCallSeconds) workload.Run(1);
  });
  if (!failure.empty()) timing = {{}, {}, failure};
}

// The contestants must have been registered in their order.
class MedianCollector : public benchmark::BenchmarkReporter {
 public:
  explicit MedianCollector(const std::vector<Contestant>& contestants)
      : contestants_(contestants) {}

  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      Timing& timing = *contestants_.at(run.family_index).timing;
      // A single repetition has no statistics.
      if (timing.failure.empty() &&
          (run.aggregate_name == "median" || run.repetitions == 1)) {
        timing.seconds = run.GetAdjustedRealTime();
      }
    }
  }

 private:
  const std::vector<Contestant>& contestants_;
};

}  // namespace

double EstimateSeconds(Workload& workload, double round_seconds) {
  // The first estimate includes a whole wait, and later ones ever less of it.
  double estimate = workload.Time(1);
  for (size_t count = 1; 2 * count <= CallsIn(round_seconds / 4, estimate);) {
    count = CallsIn(round_seconds / 4, estimate);
    estimate = workload.Time(count);
  }
  return estimate;
}

void RunRounds(const std::vector<Contestant>& contestants,
               const Method& method) {
  if (contestants.empty()) return;
  ConfigureGoogleBenchmark();
  for (const Contestant& contestant : contestants) {
    benchmark::RegisterBenchmark("round", RunRound, contestant)
        ->Iterations(
            CallsIn(method.round_seconds, contestant.estimated_seconds))
        ->Repetitions(method.rounds)
        ->UseRealTime()
        ->Unit(benchmark::kSecond);
  }
  MedianCollector collector(contestants);
  benchmark::RunSpecifiedBenchmarks(&collector, "all");
  benchmark::ClearRegisteredBenchmarks();
}

}  // namespace clblast::benchmarks
