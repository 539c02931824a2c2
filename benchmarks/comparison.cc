#include "benchmarks/comparison.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <string>
#include <utility>

#include "testing/harness/device.h"

namespace clblast::benchmarks {
namespace {

constexpr int kRounds = 5;
constexpr double kRoundSeconds = 0.02;

bool has_failed = false;

struct Contestant {
  Library* library;
  int calls_per_round = 1;
  std::vector<double> seconds;
  const char* failure = nullptr;
};

// The seconds for one of `count` calls.
double Time(Contestant& contestant, const std::function<bool(Library&)>& call,
            int count) {
  const auto start = std::chrono::steady_clock::now();
  for (int i = 0; i < count; ++i) {
    if (!call(*contestant.library)) contestant.failure = "refused";
  }
  contestant.library->Wait();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start)
             .count() /
         count;
}

void WarmUp(Contestant& contestant, const std::function<bool(Library&)>& call) {
  Time(contestant, call, 1);
  // The first estimate includes a whole wait, and the second hardly any.
  for (int estimate = 0; estimate < 2 && contestant.failure == nullptr;
       ++estimate) {
    contestant.calls_per_round = std::ceil(
        kRoundSeconds / Time(contestant, call, contestant.calls_per_round));
  }
}

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

}  // namespace

std::vector<std::unique_ptr<Library>> LibrariesForDevice() {
  const internal::DeviceInfo& device = testing::Device().info;
  std::vector<std::unique_ptr<Library>> libraries;
  libraries.push_back(Ours());
  if (device.is_cpu) libraries.push_back(LoadOpenBlas());
  if (device.nvidia_capability > 0) libraries.push_back(LoadCublas());
  libraries.push_back(LoadClblast());
  libraries.erase(std::remove(libraries.begin(), libraries.end(), nullptr),
                  libraries.end());
  return libraries;
}

void Compare(benchmark::State& state,
             const std::vector<std::unique_ptr<Library>>& libraries,
             const std::function<bool(Library&)>& call,
             const std::function<bool(Library&)>& is_right) {
  std::vector<Contestant> contestants;
  for (const auto& library : libraries) {
    WarmUp(contestants.emplace_back(Contestant{library.get(), 1, {}}), call);
    library->Rest();
  }
  for (int round = 0; round < kRounds; ++round) {
    for (Contestant& contestant : contestants) {
      if (contestant.failure != nullptr) continue;
      // Wakes the library's threads or its GPU context, unless a call dwarfs
      // that.
      if (contestant.seconds.empty() ||
          contestant.seconds.back() < 5 * kRoundSeconds) {
        Time(contestant, call, 1);
      }
      contestant.seconds.push_back(
          Time(contestant, call, contestant.calls_per_round));
      contestant.library->Rest();
    }
  }

  std::string failures;
  for (Contestant& contestant : contestants) {
    if (contestant.failure == nullptr && !is_right(*contestant.library)) {
      contestant.failure = "wrong";
    }
    if (contestant.failure != nullptr) {
      failures += contestant.library->name() + ":" + contestant.failure + " ";
    }
  }
  if (contestants.front().failure != nullptr) {
    has_failed = true;
    state.SkipWithError((failures + GetLastErrorMessage()).c_str());
    return;
  }
  const double ours = Median(contestants.front().seconds);
  while (state.KeepRunning()) state.SetIterationTime(ours);
  state.SetLabel(failures);
  for (auto other = contestants.begin() + 1; other != contestants.end();
       ++other) {
    if (other->failure != nullptr) continue;
    state.counters[other->library->name() + "_us"] =
        1e6 * Median(other->seconds);
    state.counters["vs_" + other->library->name()] =
        Median(other->seconds) / ours;
  }
}

bool HasFailed() { return has_failed; }

}  // namespace clblast::benchmarks
