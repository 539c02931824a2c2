#include "clblast/api/boundary.h"

#include <exception>
#include <new>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "clblast/core/error.h"
#include "clblast/platform/float_mode.h"
#include "clblast/platform/log.h"

namespace clblast::internal {
namespace {

// Not a string, which would be gone when a static destructor calls us.
thread_local char last_message[16384];

StatusCode Fail(const char* name, StatusCode code, absl::string_view message) {
  absl::SNPrintF(last_message, sizeof last_message, "%s: %s", name, message);
  return code;
}

}  // namespace

StatusCode AtBoundary(const char* name,
                      absl::FunctionRef<absl::Status()> body) noexcept {
  const DefaultFloatMode mode;
  try {
    const absl::Status status = body();
    last_message[0] = '\0';
    if (status.ok()) return StatusCode::kSuccess;
    if (IsLogging()) Log(absl::StrCat(name, " failed: ", status.message()));
    return Fail(name, CodeOf(status), status.message());
  } catch (const std::bad_alloc&) {
    return Fail(name, StatusCode::kOpenCLOutOfHostMemory, "out of host memory");
  } catch (const std::exception& exception) {
    return Fail(name, StatusCode::kUnexpectedError, exception.what());
  } catch (...) {
    return Fail(name, StatusCode::kUnknownError, "an unknown exception");
  }
}

const char* LastErrorMessage() { return last_message; }

}  // namespace clblast::internal
