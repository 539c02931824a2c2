// Collects this thread's log while it lives. Captures nest.

#ifndef CLBLAST_TESTING_HARNESS_LOG_CAPTURE_H_
#define CLBLAST_TESTING_HARNESS_LOG_CAPTURE_H_

#include <string>

#include "absl/strings/string_view.h"

namespace clblast::testing {

class LogCapture {
 public:
  LogCapture();
  LogCapture(const LogCapture&) = delete;
  LogCapture& operator=(const LogCapture&) = delete;
  ~LogCapture();

  const std::string& text() const { return text_; }

  // A fallback gives right results, and so would hide a broken kernel.
  bool fell_back() const {
    return text_.find("refused: ") != std::string::npos;
  }

 private:
  static void Append(absl::string_view line);

  LogCapture* outer_;
  std::string text_;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_LOG_CAPTURE_H_
