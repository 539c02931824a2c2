#include "benchmarks/options.h"

#include <getopt.h>

#include <cstdint>
#include <stdexcept>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_split.h"

namespace clblast::benchmarks {
namespace {

using Text = const std::string&;

[[noreturn]] void MustBe(Text expectation) {
  throw std::invalid_argument(expectation);
}

size_t Count(Text text, size_t least, size_t most = INT32_MAX) {
  size_t count = 0;
  if (!absl::SimpleAtoi(text, &count) || count < least || count > most) {
    MustBe(absl::StrCat("a whole number from ", least, " to ", most));
  }
  return count;
}

std::string Path(Text text) {
  if (text.empty()) MustBe("a file's path");
  return text;
}

std::vector<std::string> List(Text text) { return absl::StrSplit(text, ','); }

void SetRoundLength(Text text, Options& options) {
  double milliseconds = 0;
  if (!absl::SimpleAtod(text, &milliseconds) ||
      !(milliseconds > 0 && milliseconds <= 60000)) {
    MustBe("a number above 0, up to 60000");
  }
  options.method.round_seconds = milliseconds / 1000;
}

Role ParseRole(Text word) {
  for (const auto& [role, name] : RoleNames()) {
    if (word == name) return role;
  }
  MustBe("a list of ours, vendor and clblast");
}

void SetLibraries(Text text, Options& options) {
  options.libraries.clear();
  for (Text word : List(text)) options.libraries.insert(ParseRole(word));
}

void SetSizes(Text text, Options& options) {
  options.sizes.clear();
  for (Text word : List(text)) options.sizes.push_back(Count(word, 1));
}

template <bool Options::*kMember>
void TurnOn(Text /*text*/, Options& options) {
  options.*kMember = true;
}

struct Flag {
  const char* name;
  const char* value;  // As in the help. Empty for a switch.
  const char* help;
  void (*set)(Text, Options&);
};

const Flag kFlags[] = {
    {"table", "", "the standard cases for the device (the default)",
     TurnOn<&Options::table>},
    {"series", "", "growing sizes, for a plot", TurnOn<&Options::series>},
    {"sweep", "", "random shapes, and a summary", TurnOn<&Options::sweep>},
    {"first-call", "", "the first SGEMM and STRSM, with all caches empty",
     TurnOn<&Options::first_call>},
    {"routines", "LIST", "of the series or the sweep, such as SGEMM,DGEMV",
     [](Text t, Options& o) { o.routines = List(t); }},
    {"sizes", "LIST", "of the series", SetSizes},
    {"max-side", "N", "of the series or the sweep (8192; on a CPU, 2048)",
     [](Text t, Options& o) { o.max_side = Count(t, 1); }},
    {"count", "N", "shapes for each routine of the sweep (200)",
     [](Text t, Options& o) { o.count = Count(t, 1, 100000); }},
    {"seed", "N", "of the sweep (1)",
     [](Text t, Options& o) { o.seed = Count(t, 0); }},
    {"round-ms", "MS", "the length of a round (20)", SetRoundLength},
    {"rounds", "N", "to take the median of (5); 0 only checks results",
     [](Text t, Options& o) { o.method.rounds = Count(t, 0); }},
    {"libraries", "LIST", "of ours, vendor and clblast (all that are there)",
     SetLibraries},
    {"clblast", "FILE", "CLBlast's shared library",
     [](Text t, Options& o) { o.clblast_path = Path(t); }},
    {"keep-openblas-env", "", "keep OPENBLAS_CORETYPE and OPENBLAS_L2_SIZE",
     TurnOn<&Options::keeps_openblas_settings>},
    {"precompile", "N", "first fill the disk caches from N processes",
     [](Text t, Options& o) { o.precompilers = Count(t, 0, 256); }},
    {"json", "FILE", "also write the results to this new file",
     [](Text t, Options& o) { o.json_path = Path(t); }},
    {"platform", "INDEX", "default: CLBLAST_PLATFORM, or 0",
     [](Text t, Options& o) { o.platform = Count(t, 0); }},
    {"device", "INDEX", "default: CLBLAST_DEVICE, or 0",
     [](Text t, Options& o) { o.device = Count(t, 0); }},
    {"list", "", "name the cases, and run none", TurnOn<&Options::list>},
    {"help", "", "print this", TurnOn<&Options::help>},
};

void Set(const Flag& flag, Text value, Options& options) {
  try {
    flag.set(value, options);
  } catch (const std::invalid_argument& expectation) {
    throw std::invalid_argument(absl::StrFormat(
        "--%s is '%s', but must be %s", flag.name, value, expectation.what()));
  }
}

void RefuseFlagsWithNoEffect(const Options& options,
                             const std::set<std::string>& given) {
  const auto needs = [&](const char* flag, const char* suite, bool has_suite) {
    if (given.count(flag) > 0 && !has_suite) {
      throw std::invalid_argument(absl::StrCat("--", flag, " needs ", suite));
    }
  };
  needs("routines", "--series or --sweep", options.series || options.sweep);
  needs("max-side", "--series or --sweep", options.series || options.sweep);
  needs("sizes", "--series", options.series);
  needs("count", "--sweep", options.sweep);
  needs("seed", "--sweep", options.sweep);
}

}  // namespace

Options ParseOptions(int argc, char** argv) {
  constexpr int kWord = 1;
  constexpr int kFirstFlag = 256;
  std::vector<option> known;
  for (const Flag& flag : kFlags) {
    known.push_back({flag.name,
                     *flag.value == '\0' ? no_argument : required_argument,
                     nullptr, kFirstFlag + static_cast<int>(known.size())});
  }
  known.emplace_back();

  Options options;
  std::set<std::string> given;
  // "-" keeps the words in order, and ":" keeps getopt quiet.
  for (int found = 0; (found = getopt_long_only(argc, argv, "-:", known.data(),
                                                nullptr)) != -1;) {
    if (found == kWord) {
      options.cases.push_back(ParseCase(optarg));
    } else if (found >= kFirstFlag) {
      const Flag& flag = kFlags[found - kFirstFlag];
      Set(flag, optarg == nullptr ? "" : optarg, options);
      given.insert(flag.name);
    } else {
      throw std::invalid_argument(absl::StrCat(
          "'", argv[optind - 1],
          found == ':' ? "' needs a value" : "' is not a flag: try --help"));
    }
  }
  for (int i = optind; i < argc; ++i) {
    options.cases.push_back(ParseCase(argv[i]));
  }
  RefuseFlagsWithNoEffect(options, given);
  options.table |= options.cases.empty() && !options.series && !options.sweep &&
                   !options.first_call;
  return options;
}

void PrintHelp() {
  absl::PrintF(
      "Usage: clblast-bench [FLAG...] [CASE...]\n"
      "Times routines beside the vendor's library (cuBLAS or OpenBLAS) and "
      "CLBlast.\nA ratio is the other library's time over ours.\n\n");
  for (const Flag& flag : kFlags) {
    absl::PrintF("  --%-18s %s\n", absl::StrCat(flag.name, " ", flag.value),
                 flag.help);
  }
  absl::PrintF(
      "\nA case, such as SGEMM/NT/100x200x300, is a precision's letter and:\n");
  for (const Routine& routine : Routines()) {
    absl::PrintF("  %-32s in %s\n", FormOf(routine),
                 std::string(routine.precisions));
  }
  absl::PrintF(
      "R puts A on the right, U stores the upper triangle, and B counts the "
      "batch.\nThe options may be left out. Except in a batch, one size stands "
      "for all.\nThese suffixes change our parameters for the case:\n"
      "  /portable                        Xgemm's portable kernel\n"
      "  /ampere                          Its kernel for NVIDIA's other GPUs\n"
      "  /KERNEL:NAME=NUMBER,...          such as /XgemvFast:WGS2=128,VW2=4\n");
}

}  // namespace clblast::benchmarks
