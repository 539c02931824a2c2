#include "clblast/cache/program.h"

#include <cstring>

#include "clblast/core/error.h"

namespace clblast::internal {

absl::StatusOr<Kernel*> Program::GetKernel(const char* name) {
  const std::lock_guard lock(mutex_);
  CLBLAST_RETURN_IF_ERROR(refusal_);
  for (Kernel& kernel : kernels_) {
    if (std::strcmp(kernel.name, name) == 0) return &kernel;
  }
  CLBLAST_CREATE_OR_RETURN(kernel, clCreateKernel, program_.get(), name);
  const auto ask = [&](cl_kernel_work_group_info what, auto& value) {
    return OpenClStatus(clGetKernelWorkGroupInfo(kernel.get(), device_, what,
                                                 sizeof value, &value, nullptr),
                        "clGetKernelWorkGroupInfo");
  };
  KernelLimits limits;
  CLBLAST_RETURN_IF_ERROR(
      ask(CL_KERNEL_WORK_GROUP_SIZE, limits.max_group_size));
  CLBLAST_RETURN_IF_ERROR(
      ask(CL_KERNEL_LOCAL_MEM_SIZE, limits.local_memory_bytes));
  return &kernels_.emplace_back(name, std::move(kernel), limits);
}

void Program::Refuse(absl::Status reason) {
  const std::lock_guard lock(mutex_);
  refusal_ = std::move(reason);
}

}  // namespace clblast::internal
