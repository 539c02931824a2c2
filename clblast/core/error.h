// Errors are absl::Status values that carry the public StatusCode:
//
//   return Error(StatusCode::kInvalidLeadDimA, "a_ld is %d", ld);

#ifndef CLBLAST_CORE_ERROR_H_
#define CLBLAST_CORE_ERROR_H_

#include <utility>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "absl/strings/str_format.h"
#include "absl/strings/string_view.h"
#include "clblast_enums.h"

namespace clblast::internal {

absl::Status ErrorWithMessage(StatusCode code, absl::string_view message);

template <typename... Args>
absl::Status Error(StatusCode code, const absl::FormatSpec<Args...>& format,
                   const Args&... args) {
  return ErrorWithMessage(code, absl::StrFormat(format, args...));
}

// The result of the OpenCL function `call`. Errors keep their number.
inline absl::Status OpenClStatus(int result, const char* call) {
  if (result == 0) return absl::OkStatus();
  return Error(static_cast<StatusCode>(result),
               "%s failed with OpenCL error %d", call, result);
}

StatusCode CodeOf(const absl::Status& status);

}  // namespace clblast::internal

#define CLBLAST_RETURN_IF_ERROR(expression)                                 \
  do {                                                                      \
    if (absl::Status failure = (expression); !failure.ok()) return failure; \
  } while (false)

// Calls an OpenCL function, and returns its error if it has one.
#define CLBLAST_CALL_OR_RETURN(function, ...) \
  CLBLAST_RETURN_IF_ERROR(OpenClStatus(function(__VA_ARGS__), #function))

// Declares `name` with the value of an absl::StatusOr, or returns its error.
#define CLBLAST_ASSIGN_OR_RETURN(name, expression)           \
  auto name##_or = (expression);                             \
  if (!name##_or.ok()) return std::move(name##_or).status(); \
  auto& name = *name##_or  // NOLINT(bugprone-macro-parentheses)

#endif  // CLBLAST_CORE_ERROR_H_
