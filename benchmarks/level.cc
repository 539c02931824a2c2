#include "benchmarks/level.h"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <list>
#include <stdexcept>
#include <string>
#include <vector>

#include "absl/strings/match.h"
#include "absl/strings/str_format.h"
#include "absl/strings/strip.h"
#include "benchmark/benchmark.h"
#include "benchmarks/common/bare_launch.h"
#include "benchmarks/common/library_calls.h"
#include "benchmarks/common/overrides.h"
#include "benchmarks/common/suites.h"

namespace clblast::benchmarks {
namespace {

using testing::Device;
using Words = std::vector<std::string>;

void PrintHelp() {
  absl::PrintF(
      "Times one BLAS level: the standard cases, or those that are named, as\n"
      "for clblast-bench. CLBLAST_PLATFORM and CLBLAST_DEVICE choose the "
      "device.\n\n");
  benchmark::PrintDefaultHelp();
}

// Google Benchmark would empty the file.
void RefuseToOverwrite(const Words& words) {
  for (absl::string_view word : words) {
    if (absl::ConsumePrefix(&word, "--benchmark_out=") &&
        std::filesystem::is_regular_file(std::string(word))) {
      throw std::invalid_argument(std::string(word) +
                                  " exists: name a new file");
    }
  }
}

std::vector<Row> ChooseRows(int level, const Words& names) {
  std::vector<Row> rows;
  for (const std::string& name : names) {
    if (absl::StartsWith(name, "-")) {
      throw std::invalid_argument(absl::StrFormat(
          "'%s' is not a flag, or has a wrong value: try --help", name));
    }
    const Case test = ParseCase(name);
    if (test.problem.routine->level != level) {
      throw std::invalid_argument(absl::StrFormat(
          "'%s' is a case of level %d", name, test.problem.routine->level));
    }
    rows.push_back(NamedRow(test));
  }
  if (!rows.empty()) return rows;
  for (const Row& row : Table(Device().info.is_cpu)) {
    if (row.test.problem.routine->level == level) rows.push_back(row);
  }
  return rows;
}

benchmark::Counter PerSecond(double for_each_call) {
  return {for_each_call, benchmark::Counter::kIsIterationInvariantRate};
}

class Benchmarks {
 public:
  bool has_failed() const { return has_failed_; }

  void Register(const Row& row) {
    Register(row.test.name,
             [this, row](benchmark::State& state) { TimeCase(state, row); });
    if (row.is_beside_launch) {
      Register("BareLaunch", [this](benchmark::State& state) {
        BareLaunch launch;
        has_failed_ |= !TimeRepetition(state, launch, [] {}).empty();
      });
    }
  }

 private:
  template <typename Function>
  static void Register(const std::string& name, const Function& function) {
    // The work is the device's, so this thread's CPU time says little.
    benchmark::RegisterBenchmark(name.c_str(), function)->UseRealTime();
  }

  // The cases share buffers and may be interleaved, so each repetition starts
  // from the beginning.
  void TimeCase(benchmark::State& state, const Row& row) {
    const Problem& problem = row.test.problem;
    std::list<testing::ScopedOverride> overrides;
    const std::string obstacle =
        FailureOf([&] { overrides = Override(row.test); });
    if (!obstacle.empty()) {
      state.SkipWithError(("not run: " + obstacle).c_str());
      // The standard cases ask for more than some devices have.
      has_failed_ |= row.suite == Suite::kNamed;
      return;
    }
    const auto prepare = [&] {
      ours_.SetProblem(problem);
      ours_.Restore();
      ours_.Run(1);
    };
    has_failed_ |= !TimeRepetition(state, ours_, prepare).empty();
    state.counters["flops"] = PerSecond(problem.Operations());
    state.counters["bytes"] = PerSecond(problem.TrafficBytes());
  }

  LibraryCalls ours_{Ours()};
  bool has_failed_ = false;
};

bool Run(int level, int argc, char** argv) {
  // `bazel run` starts a program in a folder of its own.
  if (const char* folder = std::getenv("BUILD_WORKING_DIRECTORY")) {
    std::filesystem::current_path(folder);
  }
  RefuseToOverwrite({argv + 1, argv + argc});
  benchmark::SetDefaultTimeUnit(benchmark::kMicrosecond);
  benchmark::Initialize(&argc, argv, PrintHelp);  // Removes its own flags.
  Benchmarks benchmarks;
  for (const Row& row : ChooseRows(level, {argv + 1, argv + argc})) {
    benchmarks.Register(row);
  }
  benchmark::AddCustomContext("device", Device().info.name);
  benchmark::AddCustomContext("clblast_version", GetImplementationVersion());
  return benchmark::RunSpecifiedBenchmarks() > 0 && !benchmarks.has_failed();
}

}  // namespace

int RunLevel(int level, int argc, char** argv) {
  bool has_passed = false;
  const std::string failure =
      FailureOf([&] { has_passed = Run(level, argc, argv); });
  if (!failure.empty()) absl::FPrintF(stderr, "level%d: %s\n", level, failure);
  return has_passed ? 0 : 1;
}

}  // namespace clblast::benchmarks
