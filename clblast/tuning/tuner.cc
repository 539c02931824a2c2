#include "clblast/tuning/tuner.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "clblast/core/error.h"
#include "clblast/tuning/runner.h"
#include "clblast/tuning/search.h"

namespace clblast::internal {
namespace {

// A candidate that is this much slower than the best is not timed again.
constexpr double kHopeless = 1.5;
constexpr int kRematchRounds = 7;
constexpr double kLeastGain = 1.02;

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

class Tuner {
 public:
  Tuner(const Call& call, const TuningJob& job)
      : call_(call),
        job_(job),
        runner_(call),
        ladder_(call.state().database.Find(call.type())) {}

  absl::StatusOr<TuningOutcome> Run() {
    std::vector<Workload> workloads;
    for (const Shape& shape : job_.shapes) {
      if (std::min({shape.m, shape.n, shape.k}) == 0) {
        return Error(StatusCode::kInvalidDimension,
                     "a size is 0, but must be positive");
      }
      workloads.push_back(WorkloadOf(job_.kernel->name, shape, job_.options));
    }
    CLBLAST_RETURN_IF_ERROR(runner_.Load(workloads));
    CLBLAST_RETURN_IF_ERROR(ChooseStart());

    Search search(Spaces(), outcome_.start.setting);
    search.Report(outcome_.start.setting, outcome_.start.seconds);
    const std::size_t planned =
        1 + std::max<std::size_t>(search.space_count(),
                                  std::ceil(job_.fraction * search.size()));
    while ((!job_.progress ||
            job_.progress(outcome_, std::min(planned, search.size() + 1))) &&
           outcome_.all.size() < planned) {
      const Setting* next = search.Next();
      if (next == nullptr) break;
      const Measurement& measurement =
          outcome_.all.emplace_back(Measure(*next));
      search.Report(*next, measurement.seconds);
      if (measurement.seconds < outcome_.best.seconds) {
        outcome_.best = measurement;
      }
    }
    if (outcome_.best.setting != outcome_.start.setting) Rematch();
    return std::move(outcome_);
  }

 private:
  Parameters With(const Setting& setting) const {
    Parameters parameters = *base_;
    job_.kernel->Set(setting, {call_.device(), call_.type()}, parameters);
    RouteTo(job_.kernel->name, parameters);
    return parameters;
  }

  // The parameters that calls really run with, which give the reference
  // results.
  absl::Status ChooseStart() {
    absl::Status first_failure;
    for (const Parameters& parameters : *ladder_) {
      base_ = &parameters;
      const Setting setting = job_.kernel->Get(parameters);
      const absl::Status status = runner_.Verify(With(setting), job_.tolerance);
      first_failure.Update(status);
      if (!status.ok()) continue;
      outcome_.start = outcome_.best =
          outcome_.all.emplace_back(Measure(setting));
      return absl::OkStatus();
    }
    return first_failure;
  }

  std::vector<std::vector<Candidate>> Spaces() const {
    std::vector<std::vector<Candidate>> spaces;
    spaces.reserve(job_.candidates.size());
    for (const Setting& setting : job_.candidates) {
      spaces.push_back({{{}, setting}});
    }
    if (!spaces.empty()) return spaces;
    spaces = job_.kernel->Candidates({call_.device(), call_.type()});
    // A variant that strict math bars leaves the parameters as they are.
    const auto is_barred = [&](const std::vector<Candidate>& space) {
      const auto& [field, variant] = space.front().setting.front();
      return field == kVariantField &&
             job_.kernel->Get(With(space.front().setting)).front().second !=
                 variant;
    };
    spaces.erase(std::remove_if(spaces.begin(), spaces.end(), is_barred),
                 spaces.end());
    return spaces;
  }

  Measurement Measure(const Setting& setting) {
    const Parameters parameters = With(setting);
    Measurement measurement = {setting, kNever, runner_.MainKernel(parameters),
                               ""};
    absl::Status status = runner_.Verify(parameters, job_.tolerance);
    // Disturbances only ever add time, so the least is the best guess.
    for (int run = 0; run < job_.runs && status.ok(); ++run) {
      const absl::StatusOr<double> seconds = runner_.Time(parameters);
      status = seconds.status();
      measurement.seconds =
          status.ok() ? std::min(measurement.seconds, *seconds) : kNever;
      if (!outcome_.all.empty() &&
          measurement.seconds > kHopeless * outcome_.best.seconds) {
        break;
      }
    }
    measurement.failure = std::string(status.message());
    return measurement;
  }

  // The best of many may only have been lucky. So it takes turns with the
  // start, and must win nearly every round, and by a margin.
  void Rematch() {
    std::vector<double> starts, rivals, gains;
    for (int round = 0; round < kRematchRounds; ++round) {
      starts.push_back(
          runner_.Time(With(outcome_.start.setting)).value_or(kNever));
      rivals.push_back(
          runner_.Time(With(outcome_.best.setting)).value_or(kNever));
      gains.push_back(rivals.back() == kNever ? 0
                                              : starts.back() / rivals.back());
      if (gains.size() == 2 && std::min(gains[0], gains[1]) > 2 * kHopeless) {
        break;
      }
    }
    outcome_.start.seconds = Median(starts);
    outcome_.best.seconds = Median(rivals);
    const auto losses = std::count_if(gains.begin(), gains.end(),
                                      [](double gain) { return gain <= 1; });
    if (losses > 1 || Median(gains) < kLeastGain) {
      outcome_.best = outcome_.start;
    }
  }

  const Call& call_;
  const TuningJob& job_;
  Runner runner_;
  const std::shared_ptr<const ParameterLadder> ladder_;
  const Parameters* base_ = nullptr;
  TuningOutcome outcome_;
};

}  // namespace

absl::StatusOr<TuningOutcome> TuneKernel(const Call& call,
                                         const TuningJob& job) {
  return Tuner(call, job).Run();
}

}  // namespace clblast::internal
