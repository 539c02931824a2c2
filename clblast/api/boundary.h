// Where errors leave the library: as a status code and a message for this
// thread, never as an exception.

#ifndef CLBLAST_API_BOUNDARY_H_
#define CLBLAST_API_BOUNDARY_H_

#include "absl/functional/function_ref.h"
#include "absl/status/status.h"
#include "clblast_enums.h"

namespace clblast::internal {

// Runs the body of the public function `name`, in the default floating-point
// mode.
StatusCode AtBoundary(const char* name,
                      absl::FunctionRef<absl::Status()> body) noexcept;

// Empty if this thread's last call succeeded.
const char* LastErrorMessage();

}  // namespace clblast::internal

#endif  // CLBLAST_API_BOUNDARY_H_
