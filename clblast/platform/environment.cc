#include "clblast/platform/environment.h"

#include <cstdlib>

#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

// Without case or the spaces round it, which scripts and .env files add.
std::string Word(const char* name) {
  return absl::AsciiStrToLower(absl::StripAsciiWhitespace(Variable(name)));
}

bool IsOn(const char* name) {
  const std::string word = Word(name);
  for (const char* off : {"", "0", "f", "false", "n", "no", "none", "off"}) {
    if (word == off) return false;
  }
  return true;
}

// The variable if it is set, even to nothing. Otherwise ours under an XDG
// folder.
std::string Folder(const char* variable, const char* xdg_variable,
                   const char* under_home) {
  if (std::getenv(variable) != nullptr) return Variable(variable);
  const std::string xdg = Variable(xdg_variable);
  if (absl::StartsWith(xdg, "/")) return xdg + "/clblast";
  const std::string home = Variable("HOME");
  return home.empty() ? "" : home + "/" + under_home + "/clblast";
}

Environment ReadEnvironment() {
  Environment environment;
  environment.build_options = Variable("CLBLAST_BUILD_OPTIONS");
  environment.cache_folder =
      Folder("CLBLAST_CACHE_DIR", "XDG_CACHE_HOME", ".cache");
  environment.tuning_folder =
      Folder("CLBLAST_TUNING_DIR", "XDG_CONFIG_HOME", ".config");
  environment.log = IsOn("CLBLAST_LOG");
  const std::string math = Word("CLBLAST_MATH");
  environment.strict_math = math == "strict";
  // A misspelt "strict" must not pass for the default.
  if (!math.empty() && math != "strict" && math != "default") {
    environment.status =
        Error(StatusCode::kInvalidValue,
              "CLBLAST_MATH is '%s', but must be 'default' or 'strict'", math);
  }
  return environment;
}

}  // namespace

const Environment& GetEnvironment() {
  static const auto* const environment = new Environment(ReadEnvironment());
  return *environment;
}

}  // namespace clblast::internal
