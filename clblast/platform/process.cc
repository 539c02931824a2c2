#include "clblast/platform/process.h"

#include <dlfcn.h>
#include <unistd.h>

namespace clblast::internal {

std::vector<std::string> EnvironmentVariables() {
  std::vector<std::string> lines;
  for (char** line = environ; line != nullptr && *line != nullptr; ++line) {
    lines.emplace_back(*line);
  }
  return lines;
}

void* FindLoadedFunction(const char* library, const char* name) {
  void* handle = dlopen(library, RTLD_NOW | RTLD_NOLOAD);
  return handle == nullptr ? nullptr : dlsym(handle, name);
}

bool IsStandardErrorATerminal() { return isatty(STDERR_FILENO) == 1; }

}  // namespace clblast::internal
