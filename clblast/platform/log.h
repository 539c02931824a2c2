// The log that CLBLAST_LOG turns on. Nothing else in the library prints.

#ifndef CLBLAST_PLATFORM_LOG_H_
#define CLBLAST_PLATFORM_LOG_H_

#include "absl/strings/string_view.h"

namespace clblast::internal {

// Ask before formatting anything.
bool IsLogging();

// Writes one line to standard error.
void Log(absl::string_view line);

// Turns the log on and sends it to `sink`, until called with null. Tests see
// which kernels ran this way.
using LogSink = void (*)(absl::string_view line);
void RedirectLog(LogSink sink);

}  // namespace clblast::internal

#endif  // CLBLAST_PLATFORM_LOG_H_
