#ifndef _WIN32

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include "clblast/platform/process.h"

#ifndef __linux__
extern char** environ;
#endif

namespace clblast::internal {

std::optional<std::string> EnvironmentVariable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr) return std::nullopt;
  return value;
}

std::vector<std::string> EnvironmentVariables() {
  std::vector<std::string> lines;
  for (char** line = environ; line != nullptr && *line != nullptr; ++line) {
    lines.emplace_back(*line);
  }
  return lines;
}

void StayLoaded() {
  static const char kInThisLibrary = 0;
  Dl_info library = {};
  if (dladdr(&kInThisLibrary, &library) == 0) return;
  dlopen(library.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  dlerror();  // That fails in the program itself, which must not hear of it.
}

std::string ProgramName(const char* first_argument) {
  return std::filesystem::path(first_argument).filename();
}

void PrintInUtf8() {}

bool IsStandardErrorATerminal() { return isatty(STDERR_FILENO) == 1; }

}  // namespace clblast::internal

#endif  // _WIN32
