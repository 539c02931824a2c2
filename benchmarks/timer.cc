#include "benchmarks/timer.h"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace clblast::benchmarks {
namespace {

// As many as the operands bear in place.
constexpr double kMaxCalls = 1 << 20;
// A call this long dwarfs the waking of threads or of a GPU's context.
constexpr double kLongCallSeconds = 0.02;

size_t CallsIn(double seconds, double seconds_per_call) {
  return std::clamp(std::ceil(seconds / seconds_per_call), 1.0, kMaxCalls);
}

}  // namespace

double Timer::Time(size_t count) const {
  const auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < count; ++i) call_();
  wait_();
  const std::chrono::duration<double> elapsed =
      std::chrono::steady_clock::now() - start;
  return elapsed.count() / count;
}

double Timer::Calibrate(double round_seconds) {
  // The first estimate includes a whole wait, and later ones ever less of it.
  estimate_ = Time(1);
  for (size_t count = 1; 2 * count <= CallsIn(round_seconds / 4, estimate_);) {
    count = CallsIn(round_seconds / 4, estimate_);
    estimate_ = Time(count);
  }
  calls_per_round_ = CallsIn(round_seconds, estimate_);
  return estimate_;
}

void Timer::RunRound() {
  if (estimate_ < kLongCallSeconds) Time(1);
  seconds_.push_back(Time(calls_per_round_));
}

std::optional<double> Timer::Median() const {
  if (seconds_.empty()) return std::nullopt;
  std::vector<double> sorted = seconds_;
  std::sort(sorted.begin(), sorted.end());
  return (sorted[(sorted.size() - 1) / 2] + sorted[sorted.size() / 2]) / 2;
}

}  // namespace clblast::benchmarks
