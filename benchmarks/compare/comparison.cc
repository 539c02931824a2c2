#include "benchmarks/compare/comparison.h"

#include <utility>
#include <vector>

namespace clblast::benchmarks {
namespace {

// CLBlast is timed by one call if that fills a round and takes this many times
// as long as ours: more would cost most of the run, and decide nothing.
constexpr double kFarBehind = 3;

}  // namespace

std::optional<double> Result::Seconds(Role role) const {
  const auto found = timings.find(role);
  return found == timings.end() ? std::nullopt : found->second.seconds;
}

std::optional<double> Result::Ratio(Role role) const {
  const auto theirs = Seconds(role), ours = Seconds(Role::kOurs);
  if (!theirs || !ours) return std::nullopt;
  return *theirs / *ours;
}

void Comparison::Add(Role role, std::unique_ptr<Library> library) {
  libraries_.emplace(role, std::move(library));
}

std::map<Role, std::string> Comparison::Names() const {
  std::map<Role, std::string> names;
  for (const auto& [role, calls] : libraries_) names[role] = calls.name();
  return names;
}

Result Comparison::Run(const Problem& problem, bool beside_launch) {
  Result result;
  std::vector<Contestant> contestants;
  std::optional<double> our_estimate;
  const auto enter = [&](Role role, LibraryCalls& calls, Timing& timing) {
    timing.first_call_seconds = calls.SetProblem(problem);
    if (method_.rounds == 0) return;
    const double estimate = EstimateSeconds(calls, method_.round_seconds);
    if (role == Role::kOurs) our_estimate = estimate;
    if (role == Role::kClblast && estimate > method_.round_seconds &&
        estimate > kFarBehind * our_estimate.value_or(estimate)) {
      timing.seconds = estimate;
    } else {
      contestants.push_back({&calls, estimate, &timing});
    }
  };
  for (auto& library : libraries_) {
    Timing& timing = result.timings[library.first];
    const std::string failure =
        FailureOf([&] { enter(library.first, library.second, timing); });
    if (!failure.empty()) timing = {{}, {}, failure};
    library.second.Rest();
  }

  Timing launch;
  if (beside_launch && !contestants.empty()) {
    if (!launch_) launch_.emplace();
    contestants.push_back(
        {&*launch_, EstimateSeconds(*launch_, method_.round_seconds), &launch});
  }
  RunRounds(contestants, method_);
  result.launch_seconds = launch.seconds;
  return result;
}

}  // namespace clblast::benchmarks
