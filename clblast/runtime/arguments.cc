#include "clblast/runtime/arguments.h"

#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

cl_mem HandleOf(const Buffer& buffer, const PlanBuffers* buffers) {
  if (buffers == nullptr) return nullptr;
  if (buffer.kind == Buffer::Kind::kScratch) return buffers->scratch;
  return buffer.kind == Buffer::Kind::kTable ? buffers->table : buffer.handle;
}

}  // namespace

absl::Status SetArguments(cl_kernel kernel, const Launch& launch,
                          const PlanBuffers* buffers) {
  cl_uint index = 0;
  for (const Launch::Argument& argument : launch.arguments()) {
    cl_mem buffer = HandleOf(argument.buffer, buffers);
    const cl_int result =
        argument.size > 0
            ? clSetKernelArg(kernel, index++, argument.size,
                             launch.ValueOf(argument))
            : clSetKernelArg(kernel, index++, sizeof(cl_mem), &buffer);
    CLBLAST_RETURN_IF_ERROR(OpenClStatus(result, "clSetKernelArg"));
  }
  return absl::OkStatus();
}

}  // namespace clblast::internal
