// Times one contestant's calls, a round at a time.

#ifndef CLBLAST_BENCHMARKS_TIMER_H_
#define CLBLAST_BENCHMARKS_TIMER_H_

#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

namespace clblast::benchmarks {

class Timer {
 public:
  Timer(std::function<void()> call, std::function<void()> wait)
      : call_(std::move(call)), wait_(std::move(wait)) {}

  // The seconds for one of `count` calls with one wait.
  double Time(size_t count) const;

  // Finds how many calls fill a round, and returns the seconds for one.
  double Calibrate(double round_seconds);
  void RunRound();
  std::optional<double> Median() const;

 private:
  std::function<void()> call_;
  std::function<void()> wait_;
  double estimate_ = 0;
  size_t calls_per_round_ = 1;
  std::vector<double> seconds_;
};

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_TIMER_H_
