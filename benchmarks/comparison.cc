#include "benchmarks/comparison.h"

#include <exception>
#include <stdexcept>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmarks/check.h"
#include "benchmarks/operands.h"
#include "benchmarks/timer.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {
namespace {

using testing::Device;

// CLBlast is timed by one call if that fills a round and takes this many times
// as long as ours: more would cost most of the run, and decide nothing.
constexpr double kFarBehind = 3;

Timer BareLaunchTimer(const Method& method) {
  static const auto* const kernel = new cl::Kernel(
      cl::Program(Device().context, "kernel void Nothing() {}", /*build=*/true),
      "Nothing");
  Timer timer(
      [] {
        Device().queue.enqueueNDRangeKernel(*kernel, cl::NullRange,
                                            cl::NDRange(1), cl::NDRange(1));
      },
      [] { Device().queue.finish(); });
  timer.Time(1);
  timer.Calibrate(method.round_seconds);
  return timer;
}

Timer CallTimer(Library& library, const Problem& problem) {
  return {[&library, call = library.Prepare(problem)] {
            if (const int status = call(); status != 0) {
              throw std::runtime_error("refused: " + library.Explain(status));
            }
          },
          [&library] { library.Wait(); }};
}

// Runs one step of a library's part, unless an earlier one has failed.
template <typename Step>
void Attempt(Library& library, Timing& timing, Step step) {
  if (!timing.failure.empty()) return;
  try {
    step();
  } catch (const cl::Error& error) {
    timing = {{}, {}, absl::StrCat(error.what(), " gave ", error.err())};
  } catch (const std::exception& error) {
    timing = {{}, {}, error.what()};
  }
  library.Rest();
}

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

void Comparison::Entry::Reserve(const Problem& problem) {
  for (Slot slot : kSlots) {
    const size_t bytes = problem.BufferBytes(slot);
    if (bytes > static_cast<size_t>(Device().info.max_buffer_bytes)) {
      throw std::runtime_error("an operand is too large for the device");
    }
    if (bytes <= capacities[slot]) continue;
    capacities[slot] = 0;
    library->Allocate(slot, bytes);
    capacities[slot] = bytes;
  }
}

void Comparison::Add(Role role, std::unique_ptr<Library> library) {
  entries_[role].library = std::move(library);
}

std::map<Role, std::string> Comparison::Names() const {
  std::map<Role, std::string> names;
  for (const auto& [role, entry] : entries_) {
    names[role] = entry.library->name();
  }
  return names;
}

Result Comparison::Run(const Problem& problem, bool beside_launch) {
  const Operands checked(problem, Purpose::kChecking);
  const Operands timed(problem, Purpose::kTiming);
  const Equation equation = problem.equation();
  Result result;
  std::map<Role, Timer> timers;
  std::optional<double> our_estimate;
  for (auto& role_and_entry : entries_) {
    const Role role = role_and_entry.first;
    Entry& entry = role_and_entry.second;
    Library& library = *entry.library;
    Timing& timing = result.timings[role];
    Attempt(library, timing, [&] {
      entry.Reserve(problem);
      for (Slot slot : kSlots) checked.Fill(library, slot);
      Timer timer = CallTimer(library, problem);
      library.Wait();
      timing.first_call_seconds = timer.Time(1);
      if (!IsRight(problem, checked, library)) {
        throw std::runtime_error("wrong result");
      }
      if (method_.rounds == 0) return;
      if (equation.left.structure == Structure::kTriangular) {
        timed.Fill(library, kA);
        library.Wait();
      }
      const double estimate = timer.Calibrate(method_.round_seconds);
      if (role == Role::kOurs) our_estimate = estimate;
      if (role == Role::kClblast && estimate > method_.round_seconds &&
          estimate > kFarBehind * our_estimate.value_or(estimate)) {
        timing.seconds = estimate;
      } else {
        timers.emplace(role, std::move(timer));
      }
    });
  }

  std::optional<Timer> launch;
  if (beside_launch && !timers.empty()) launch = BareLaunchTimer(method_);
  for (size_t round = 0; round < method_.rounds; ++round) {
    for (auto& role_and_timer : timers) {
      Timer& timer = role_and_timer.second;
      Library& library = *entries_.at(role_and_timer.first).library;
      Timing& timing = result.timings[role_and_timer.first];
      Attempt(library, timing, [&] {
        if (equation.IsInPlace()) {
          timed.Fill(library, kOut);
          library.Wait();
        }
        timer.RunRound();
        timing.seconds = timer.Median();
      });
    }
    if (launch) {
      launch->RunRound();
      result.launch_seconds = launch->Median();
    }
  }
  return result;
}

}  // namespace clblast::benchmarks
