#include "clblast/platform/log.h"

#include <atomic>
#include <cstdio>

#include "absl/strings/str_format.h"
#include "clblast/platform/environment.h"

namespace clblast::internal {
namespace {

std::atomic<LogSink> redirection = nullptr;

}  // namespace

bool IsLogging() { return redirection != nullptr || GetEnvironment().log; }

void Log(absl::string_view line) {
  if (const LogSink sink = redirection) return sink(line);
  // One write, so that the lines of threads do not mix.
  std::fputs(absl::StrFormat("clblast: %s\n", line).c_str(), stderr);
}

void RedirectLog(LogSink sink) { redirection = sink; }

}  // namespace clblast::internal
