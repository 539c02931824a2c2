// Builds OpenCL programs for one device of one context.

#ifndef CLBLAST_CACHE_COMPILER_H_
#define CLBLAST_CACHE_COMPILER_H_

#include <string>

#include "absl/status/statusor.h"
#include "absl/strings/string_view.h"
#include "clblast/cache/handle.h"
#include "clblast/core/program_key.h"

namespace clblast::internal {

absl::StatusOr<std::string> BuildOptions(cl_device_id device,
                                         const ProgramKey& key);

// A failure's message has the compiler's log.
absl::StatusOr<Handle<cl_program>> BuildFromSource(cl_context context,
                                                   cl_device_id device,
                                                   const ProgramKey& key);

absl::StatusOr<Handle<cl_program>> BuildFromBinary(cl_context context,
                                                   cl_device_id device,
                                                   const ProgramKey& key,
                                                   absl::string_view binary);

absl::StatusOr<std::string> BinaryOf(cl_program program, cl_device_id device);

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_COMPILER_H_
