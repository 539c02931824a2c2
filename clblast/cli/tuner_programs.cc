// The fourteen clblast_tuner_* programs: CLBlast's names, flags and result
// files on our tuner.

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "absl/strings/str_cat.h"
#include "clblast/cli/commands.h"
#include "clblast/cli/result_files.h"

namespace clblast::internal {
namespace {

// One result file, and the part of a kernel's results that it has.
struct Output {
  const char* name;
  const char* kernel;
  const char* only_field = nullptr;
  std::optional<Index> gemmk = std::nullopt;
};

struct TunerProgram {
  const char* name;
  // The letters of the sizes that it takes, and their defaults.
  absl::string_view sizes;
  Shape shape;
  std::vector<Output> outputs;
};

std::vector<TunerProgram> Programs() {
  return {
      {"copy_fast", "mn", {1024, 1024}, {{"copy", "Copy"}}},
      {"copy_pad", "mn", {1024, 1024}, {{"pad", "Pad"}}},
      {"transpose_fast", "mn", {1024, 1024}, {{"transpose", "Transpose"}}},
      {"transpose_pad", "mn", {1024, 1024}, {{"padtranspose", "Padtranspose"}}},
      {"xaxpy", "n", {1, 1 << 22}, {{"xaxpy", "Xaxpy"}}},
      {"xdot",
       "n",
       {1, 1 << 21},
       {{"xdot_1", "Xdot", "WGS1"}, {"xdot_2", "Xdot", "WGS2"}}},
      {"xger", "mn", {1024, 1024}, {{"xger", "Xger"}}},
      {"xgemv",
       "mn",
       {2048, 2048},
       {{"xgemv", "Xgemv"},
        {"xgemv_fast", "XgemvFast"},
        {"xgemv_fast_rot", "XgemvFastRot"}}},
      {"xgemm",
       "mnk",
       {1024, 1024, 1024},
       {{"xgemm_1", "Xgemm", nullptr, 0},
        {"xgemm_2", "Xgemm", nullptr, 0},
        {"xgemm_11", "Xgemm", nullptr, 1},
        {"xgemm_12", "Xgemm", nullptr, 1}}},
      {"xgemm_direct",
       "mnk",
       {256, 256, 256},
       {{"xgemm_direct_1", "XgemmDirect"}, {"xgemm_direct_2", "XgemmDirect"}}},
      {"invert", "mnk", {64, 128, 16}, {{"invert", "Invert"}}},
      {"xconvgemm", "", {}, {{"xconvgemm", "Xconvgemm"}}},
      {"routine_xgemm", "mnk", {}, {{"gemm_routine", "GemmRoutine"}}},
      {"routine_xtrsv", "n", {1, 1024}, {{"routine_xtrsv", "TrsvRoutine"}}},
  };
}

std::vector<FlagSpec> FlagsOf(const TunerProgram& program) {
  std::vector<FlagSpec> specs = {
      {"precision", "BITS", "16, 32, 64, 3232 or 6464; default: 32"},
      {"m", "SIZE", "of the problem that is timed, if it has one"},
      {"n", "SIZE", "likewise"},
      {"k", "SIZE", "likewise"},
      {"alpha", "NUMBER", "default: 2"},
      {"beta", "NUMBER", "default: 2"},
      {"runs", "COUNT", "timings of each promising candidate; default: 5"},
      {"fraction", "DIVISOR", "tries one in so many candidates; default: 1"},
      {"max_l2_norm", "NUMBER",
       "the mean squared error that a result may have; default: 0.0001"},
      {"threads", "COUNT", "ignored"}};
  if (program.sizes.empty()) {
    for (const char* name : {"channels", "height", "width", "kernelh",
                             "kernelw", "num_kernels", "batch_num"}) {
      specs.push_back({name, "SIZE", "of the convolution that is timed"});
    }
  }
  return WithDeviceFlags(specs);
}

// Fills in the job's problem, and lists it in the file.
absl::Status ReadProblem(const TunerProgram& program, const Flags& flags,
                         TuningJob& job, ResultFile& file) {
  Shape& shape = job.shapes.emplace_back(program.shape);
  WorkloadOptions& o = job.options;
  std::vector<std::pair<std::string, std::size_t*>> sizes;
  for (const char letter : program.sizes) {
    sizes.emplace_back(std::string{letter}, letter == 'm'   ? &shape.m
                                            : letter == 'n' ? &shape.n
                                                            : &shape.k);
  }
  if (sizes.empty()) {
    sizes = {
        {"channels", &o.geometry.channels}, {"height", &o.geometry.height},
        {"width", &o.geometry.width},       {"kernelh", &o.geometry.kernel_h},
        {"kernelw", &o.geometry.kernel_w},  {"num_kernels", &o.num_kernels},
        {"batch_num", &o.batch_count}};
  }
  for (const auto& [name, size] : sizes) {
    CLBLAST_ASSIGN_OR_RETURN(count, flags.Count(name, *size));
    file.arguments.emplace_back(name, absl::StrCat(*size = count));
  }
  for (const auto& [name, scalar] :
       {std::pair("alpha", &o.alpha), std::pair("beta", &o.beta)}) {
    CLBLAST_ASSIGN_OR_RETURN(number, flags.Number(name, 2));
    *scalar = number;
    file.arguments.emplace_back(name, absl::StrCat(number));
  }
  return absl::OkStatus();
}

absl::Status ReadSearch(const Flags& flags, TuningJob& job) {
  CLBLAST_ASSIGN_OR_RETURN(divisor, flags.Number("fraction", 1));
  if (divisor < 1) {
    return UsageError("--fraction is %g, but is a divisor here, from 1 up",
                      divisor);
  }
  CLBLAST_ASSIGN_OR_RETURN(runs, flags.Count("runs", 5));
  CLBLAST_ASSIGN_OR_RETURN(tolerance, flags.Number("max_l2_norm", 1e-4));
  if (tolerance < 0) {
    return UsageError("--max_l2_norm is %g, but must not be negative",
                      tolerance);
  }
  job.fraction = 1 / divisor;
  job.runs = std::min<std::size_t>(runs, 1000);
  job.tolerance = tolerance;
  job.progress = [](const TuningOutcome& so_far, std::size_t planned) {
    const Measurement& last = so_far.all.back();
    absl::PrintF("%4d of %d  %s  %s\n", so_far.all.size(), planned,
                 ToString(last.setting),
                 last.failure.empty()
                     ? absl::StrFormat("%.4f ms", 1e3 * last.seconds)
                     : last.failure.substr(0, last.failure.find('\n')));
    return std::fflush(stdout) == 0;
  };
  return absl::OkStatus();
}

// The measurements that belong in `output`, and the best of them.
void Select(const Output& output, const TuningOutcome& outcome,
            ResultFile& file) {
  const auto is_field = [](absl::string_view name) {
    return [name](const auto& field) { return field.first == name; };
  };
  const auto belongs = [&](const Measurement& m) {
    return std::isfinite(m.seconds) &&
           (!output.gemmk ||
            std::find_if(m.setting.begin(), m.setting.end(), is_field("GEMMK"))
                    ->second == *output.gemmk);
  };
  const auto narrowed = [&](Measurement m) {
    if (output.only_field != nullptr) {
      m.setting = {*std::find_if(m.setting.begin(), m.setting.end(),
                                 is_field(output.only_field))};
    }
    return m;
  };
  for (const Measurement& measurement : outcome.all) {
    if (!belongs(measurement)) continue;
    file.results.push_back(narrowed(measurement));
    if (!file.best || measurement.seconds < file.best->seconds) {
      file.best = file.results.back();
    }
  }
  if (belongs(outcome.best)) file.best = narrowed(outcome.best);
}

absl::Status RunProgram(const TunerProgram& program, const Flags& flags) {
  CLBLAST_ASSIGN_OR_RETURN(precision,
                           ParsePrecision(flags.Text("precision", "32")));
  TuningJob job;
  ResultFile common = {"", "", precision, {}, {}, {}};
  CLBLAST_RETURN_IF_ERROR(ReadProblem(program, flags, job, common));
  CLBLAST_RETURN_IF_ERROR(ReadSearch(flags, job));
  CLBLAST_ASSIGN_OR_RETURN(device, ChooseDevice(flags));
  ContextAndQueue own(device);
  CLBLAST_ASSIGN_OR_RETURN(call, Call::On(&own.queue(), TypeOf(precision)));

  // The threshold is tuned over many sizes. At one size, both kernels are
  // timed.
  const bool is_threshold = absl::string_view(program.name) == "routine_xgemm";
  const bool is_single_size =
      is_threshold && flags.Has("m") && flags.Has("n") && flags.Has("k");
  if (is_single_size) {
    job.candidates = {{{"XGEMM_MIN_INDIRECT_SIZE", 0}},
                      {{"XGEMM_MIN_INDIRECT_SIZE", 1 << 20}}};
  } else if (is_threshold) {
    if (flags.Has("m") || flags.Has("n") || flags.Has("k")) {
      return UsageError("give all of -m, -n and -k, or none");
    }
    job.shapes = DefaultShapes("GemmRoutine", call.device());
    common.arguments = {{"from", absl::StrCat(job.shapes.front().m)},
                        {"to", absl::StrCat(job.shapes.back().m)}};
  }

  TuningOutcome outcome;
  for (const Output& output : program.outputs) {
    if (job.kernel != FindKernelName(output.kernel)) {
      job.kernel = FindKernelName(output.kernel);
      CLBLAST_ASSIGN_OR_RETURN(found, TuneKernel(call, job));
      outcome = std::move(found);
      absl::PrintF("Best for %s: %s\n", output.kernel,
                   ToString(outcome.best.setting));
    }
    ResultFile file = common;
    file.name = is_single_size ? "gemm_routine_single_size" : output.name;
    file.family = file.name == "routine_xtrsv" ? "trsv_routine" : file.name;
    Select(output, outcome, file);
    if (is_single_size) file.best.reset();
    CLBLAST_ASSIGN_OR_RETURN(name, WriteResultFile(file, device));
    absl::PrintF("Wrote %s\n", name);
  }
  return absl::OkStatus();
}

}  // namespace

std::vector<Command> TunerPrograms() {
  std::vector<Command> commands;
  for (const TunerProgram& program : Programs()) {
    commands.push_back({absl::StrCat("clblast_tuner_", program.name),
                        "Writes its results to JSON files here, and applies "
                        "nothing: 'clblast tune' does.",
                        FlagsOf(program), [program](const Flags& flags) {
                          return RunProgram(program, flags);
                        }});
  }
  return commands;
}

}  // namespace clblast::internal
