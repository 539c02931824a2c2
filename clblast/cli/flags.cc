#include "clblast/cli/flags.h"

#include <getopt.h>

#include <cmath>

#include "absl/strings/match.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "clblast/core/scalar.h"

namespace clblast::internal {

absl::StatusOr<Flags> Flags::Parse(std::vector<std::string> words,
                                   const std::vector<FlagSpec>& specs,
                                   bool ignores_unknown) {
  // Each has a value of its own, or getopt would take an ambiguous prefix for
  // the first.
  constexpr int kFirstValue = 256;
  std::vector<option> options = {{"help", no_argument, nullptr, kFirstValue}};
  for (const FlagSpec& spec : specs) {
    options.push_back({spec.name, required_argument, nullptr,
                       kFirstValue + static_cast<int>(options.size())});
  }
  options.emplace_back();
  words.insert(words.begin(), "clblast");
  std::vector<char*> argv;
  argv.reserve(words.size());
  for (std::string& word : words) argv.push_back(word.data());

  Flags flags;
  optind = 0;
  // "-" keeps the words in order, and ":" keeps getopt quiet.
  for (int found = 0;
       (found = getopt_long_only(argv.size(), argv.data(), "-:", options.data(),
                                 nullptr)) != -1;) {
    if (found >= kFirstValue) {
      flags.values_[options[found - kFirstValue].name] =
          optarg == nullptr ? "" : optarg;
    } else if (found == ':') {
      return UsageError("%s needs a value", argv[optind - 1]);
    } else if (!ignores_unknown) {
      return UsageError("'%s' is not a flag of this command: try --help",
                        argv[optind - 1]);
    }
  }
  if (optind < static_cast<int>(argv.size()) && !ignores_unknown) {
    return UsageError("'%s' is not a flag of this command: try --help",
                      argv[optind]);
  }
  return flags;
}

std::string Flags::Text(const std::string& name,
                        const std::string& fallback) const {
  return Has(name) ? values_.at(name) : fallback;
}

std::vector<std::string> Flags::List(const std::string& name,
                                     const std::string& fallback) const {
  if (!Has(name) && fallback.empty()) return {};
  return absl::StrSplit(Text(name, fallback), ',');
}

absl::StatusOr<std::size_t> Flags::Count(const std::string& name,
                                         std::size_t fallback,
                                         std::size_t least) const {
  std::size_t count = fallback;
  if (!Has(name) || (absl::SimpleAtoi(Text(name), &count) && count >= least)) {
    return count;
  }
  return UsageError("--%s is '%s', but must be a whole number from %d up", name,
                    Text(name), least);
}

absl::StatusOr<double> Flags::Number(const std::string& name,
                                     double fallback) const {
  double number = fallback;
  if (!Has(name) ||
      (absl::SimpleAtod(Text(name), &number) && std::isfinite(number))) {
    return number;
  }
  return UsageError("--%s is '%s', but must be a number", name, Text(name));
}

absl::StatusOr<Precision> ParsePrecision(const std::string& word) {
  for (std::size_t i = 0; i < kPrecisions.size(); ++i) {
    if (absl::EqualsIgnoreCase(word, absl::string_view("hsdcz").substr(i, 1)) ||
        absl::StrReplaceAll(word, {{"-", " "}}) == NameOf(kPrecisions[i]) ||
        word == std::to_string(static_cast<int>(kPrecisions[i]))) {
      return kPrecisions[i];
    }
  }
  return UsageError(
      "'%s' is not a precision: those are half (16), single (32), double (64), "
      "complex-single (3232) and complex-double (6464)",
      word);
}

}  // namespace clblast::internal
