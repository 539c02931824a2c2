#include "testing/harness/log_capture.h"

#include <mutex>

#include "absl/strings/str_cat.h"
#include "clblast/platform/log.h"

namespace clblast::testing {
namespace {

thread_local LogCapture* innermost = nullptr;

// The log is the whole process's, so it stays on while any thread captures.
std::mutex mutex;
int captures = 0;

}  // namespace

LogCapture::LogCapture() : outer_(innermost) {
  innermost = this;
  const std::lock_guard lock(mutex);
  ++captures;
  internal::RedirectLog(Append);
}

LogCapture::~LogCapture() {
  innermost = outer_;
  const std::lock_guard lock(mutex);
  if (--captures == 0) internal::RedirectLog(nullptr);
}

void LogCapture::Append(absl::string_view line) {
  for (LogCapture* capture = innermost; capture != nullptr;
       capture = capture->outer_) {
    absl::StrAppend(&capture->text_, line, "\n");
  }
}

}  // namespace clblast::testing
