#include "clblast/core/environment.h"

#include <cstdlib>

#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

Environment ReadEnvironment() {
  Environment environment;
  environment.build_options = Variable("CLBLAST_BUILD_OPTIONS");
  const std::string log = Variable("CLBLAST_LOG");
  environment.log = !log.empty() && log != "0";
  const std::string math = Variable("CLBLAST_MATH");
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
