// `clblast check`. Progress goes to standard error, and the report to standard
// output.

#include <cstdio>
#include <set>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "clblast/api/version.h"
#include "clblast/check/check.h"
#include "clblast/cli/chosen_device.h"
#include "clblast/cli/commands.h"
#include "clblast/tuning/runner.h"

namespace clblast::internal {
namespace {

struct Report {
  std::string results;  // A few lines for each precision.
  std::string problems;
  int failures = 0;
};

void CheckType(const Call& call, Report& report) {
  const char* type = call.type()->name;
  const std::vector<KnownAnswer> answers = KnownAnswers(
      call.state().database.Find(call.type())->front(), call.type());
  std::set<std::string> programs;
  std::size_t done = 0, right = 0;
  for (const KnownAnswer& answer : answers) {
    // The name comes first, in case the driver hangs or crashes.
    absl::FPrintF(stderr, "%s, %d of %d: %s: ", type, ++done, answers.size(),
                  answer.name);
    const Verdict verdict = Check(call, answer);
    absl::FPrintF(stderr, "%s\n", verdict.status.ok() ? "right" : "FAILED");
    programs.insert(verdict.programs.begin(), verdict.programs.end());
    right += verdict.status.ok();
    if (verdict.status.ok() && !verdict.fell_back) continue;
    absl::StrAppendFormat(&report.problems, "%s: %s in %s, by %s: %s\n",
                          verdict.status.ok() ? "Fell back" : "FAILED",
                          answer.name, type,
                          absl::StrJoin(verdict.programs, " "),
                          verdict.status.ok() ? "CLBLAST_LOG=1 says why"
                                              : verdict.status.message());
  }
  report.failures += answers.size() - right;
  absl::StrAppendFormat(&report.results, "%s: %d of %d right, by\n  %s\n", type,
                        right, answers.size(), absl::StrJoin(programs, " "));
}

// The best of three, in billions of `amount` a second.
absl::StatusOr<double> Rate(const Call& call, const char* kernel,
                            const Shape& shape, double amount) {
  const Parameters parameters =
      call.state().database.Find(call.type())->front();
  CLBLAST_ASSIGN_OR_RETURN(
      seconds, Runner(call).LeastTime(WorkloadOf(kernel, shape, {}), parameters,
                                      /*runs=*/3));
  return 1e-9 * amount / seconds;
}

std::string Speeds(const Call& call) {
  const Shape cube = DefaultShapes("Xgemm", call.device()).front();
  const Shape square = {2 * cube.m, 2 * cube.m};
  const double products = 1.0 * cube.m * cube.n * cube.k;
  const auto text = [](const absl::StatusOr<double>& rate, const char* unit) {
    return rate.ok() ? absl::StrFormat("%.1f %s", *rate, unit) : "refused";
  };
  return absl::StrFormat(
      "  Gemm %d^3: %s. Gemv %d^2: %s.\n", cube.m,
      text(Rate(call, "Xgemm", cube,
                products * (call.type().is_complex() ? 8 : 2)),
           "GFLOP/s"),
      square.m,
      text(Rate(call, "XgemvFast", square,
                call.type().BytesOf(square.m * square.n)),
           "GB/s"));
}

absl::Status CheckDevice(const Flags& flags) {
  CLBLAST_ASSIGN_OR_RETURN(types, ParseTypes(flags, "s,d,c,z,h"));
  CLBLAST_ASSIGN_OR_RETURN(device, ChooseDevice(flags));
  CLBLAST_ASSIGN_OR_RETURN(state, FindDevice(device()));
  const ContextAndQueue on(device);
  Report report;
  for (const DataType type : types) {
    if (type.is_double() && !state->info.has_double) {
      absl::StrAppend(&report.results, type->name, ": not on this device\n");
      continue;
    }
    CLBLAST_ASSIGN_OR_RETURN(call, Call::On(&on.queue(), type));
    const int failures = report.failures;
    CheckType(call, report);
    // The speed of a wrong result means nothing.
    if (report.failures == failures) report.results += Speeds(call);
  }
  absl::PrintF("%s\nDevice: %s\nDriver: %s\n%s%s", VersionLine("clblast"),
               state->info.name, state->info.driver_version, report.results,
               report.problems);
  if (report.failures == 0) return absl::OkStatus();
  std::fflush(stdout);
  return Error(StatusCode::kUnexpectedError, "%d checks failed",
               report.failures);
}

}  // namespace

Command CheckCommand() {
  return {"check", "Runs each family of kernels on known answers, and reports.",
          WithDeviceFlags(
              {{"precisions", "LIST", "such as single,double; default: all"}}),
          CheckDevice};
}

}  // namespace clblast::internal
