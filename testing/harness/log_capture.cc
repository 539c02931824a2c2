#include "testing/harness/log_capture.h"

#include "absl/strings/str_cat.h"
#include "clblast/core/log.h"

namespace clblast::testing {
namespace {

thread_local LogCapture* innermost = nullptr;

}  // namespace

LogCapture::LogCapture() : outer_(innermost) {
  innermost = this;
  internal::RedirectLog(Append);
}

LogCapture::~LogCapture() {
  innermost = outer_;
  if (outer_ == nullptr) internal::RedirectLog(nullptr);
}

void LogCapture::Append(absl::string_view line) {
  for (LogCapture* capture = innermost; capture != nullptr;
       capture = capture->outer_) {
    absl::StrAppend(&capture->text_, line, "\n");
  }
}

}  // namespace clblast::testing
