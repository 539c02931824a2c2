#include "clblast/runtime/executor.h"

#include <utility>

#include "absl/container/inlined_vector.h"
#include "clblast/core/error.h"
#include "clblast/runtime/save_binaries.h"

namespace clblast::internal {
namespace {

// A blocking write would wait for the queue, and the other kind would outlive
// the plan.
absl::StatusOr<Handle<cl_mem>> Upload(cl_context context,
                                      absl::Span<const Index> table) {
  if (table.empty()) return Handle<cl_mem>();
  CLBLAST_CREATE_OR_RETURN(
      buffer, clCreateBuffer, context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
      table.size() * sizeof(Index), const_cast<Index*>(table.data()));
  return buffer;
}

// Whether the driver has said that this kernel is too much for the device, as
// opposed to being short of something for now.
bool IsBeyondLimits(cl_int result, const Kernel& kernel,
                    std::size_t group_size) {
  return result == CL_INVALID_WORK_GROUP_SIZE ||
         result == CL_INVALID_WORK_ITEM_SIZE ||
         (result == CL_OUT_OF_RESOURCES &&
          kernel.limits.max_group_size < group_size);
}

}  // namespace

absl::Status Executor::Run(const Plan& plan, cl_event* event) {
  absl::InlinedVector<PreparedLaunch, 8> steps;
  for (const Launch& launch : plan.launches()) {
    CLBLAST_ASSIGN_OR_RETURN(step,
                             Prepare(launch, device_, workspace_.programs));
    steps.push_back(step);
  }
  for (const PreparedLaunch& step : steps) {
    if (step.program->ClaimSaving()) {
      SaveBinary(workspace_, queue_.device, plan, *step.program).IgnoreError();
    }
  }
  CLBLAST_ASSIGN_OR_RETURN(table, Upload(queue_.context, plan.table()));
  const bool borrows = plan.scratch_bytes() > 0 && callers_scratch_ == nullptr;
  ScratchBlock block;
  if (borrows) {
    const bool has_event = queue_.is_out_of_order || event != nullptr;
    CLBLAST_ASSIGN_OR_RETURN(
        borrowed, workspace_.scratch.Borrow(plan.scratch_bytes(), queue_.handle,
                                            has_event));
    block = std::move(borrowed);
  }

  const bool tracks = borrows && block.is_tracked;
  const PlanBuffers buffers = {borrows ? block.buffer.get() : callers_scratch_,
                               table.get()};
  for (std::size_t i = 0; i < steps.size(); ++i) {
    const bool is_last = i + 1 == steps.size();
    // On failure the block is dropped, which is safe with work in flight.
    CLBLAST_RETURN_IF_ERROR(Enqueue(plan.launches()[i], steps[i], buffers,
                                    i == 0 ? block.last_use.get() : nullptr,
                                    is_last && (tracks || event != nullptr)));
  }
  if (steps.empty() && event != nullptr) {
    CLBLAST_RETURN_IF_ERROR(EnqueueMarker());
  }

  if (borrows && (!tracks || clRetainEvent(last_event_.get()) == CL_SUCCESS)) {
    block.last_use.reset(tracks ? last_event_.get() : nullptr);
    workspace_.scratch.Return(std::move(block));
  }
  if (event != nullptr) *event = last_event_.release();
  return absl::OkStatus();
}

absl::Status Executor::Enqueue(const Launch& launch, const PreparedLaunch& step,
                               const PlanBuffers& buffers, cl_event after,
                               bool wants_event) {
  absl::InlinedVector<cl_event, 4> waits(wait_list_.begin(), wait_list_.end());
  if (queue_.is_out_of_order) {
    if (after != nullptr) waits.push_back(after);
    if (last_event_ != nullptr) waits.push_back(last_event_.get());
  }

  const std::lock_guard lock(step.kernel->mutex);
  cl_kernel kernel = step.kernel->handle.get();
  CLBLAST_RETURN_IF_ERROR(SetArguments(kernel, launch, &buffers));

  const std::size_t group_size = launch.grid().group_size;
  const std::size_t items = launch.grid().groups * group_size;
  cl_event event = nullptr;
  const cl_int result = clEnqueueNDRangeKernel(
      queue_.handle, kernel, 1, nullptr, &items, &group_size, waits.size(),
      waits.empty() ? nullptr : waits.data(),
      wants_event || queue_.is_out_of_order ? &event : nullptr);
  if (result != CL_SUCCESS) {
    absl::Status status = Error(static_cast<StatusCode>(result),
                                "launching %s failed with OpenCL error %d",
                                launch.Describe(), result);
    if (IsBeyondLimits(result, *step.kernel, group_size)) {
      step.program->Refuse(status);
    }
    return status;
  }
  last_event_.reset(event);
  wait_list_ = {};
  has_written_ |= launch.writes_caller_memory();
  return absl::OkStatus();
}

absl::Status Executor::EnqueueMarker() {
  cl_event event = nullptr;
  CLBLAST_CALL_OR_RETURN(
      clEnqueueMarkerWithWaitList, queue_.handle, wait_list_.size(),
      wait_list_.empty() ? nullptr : wait_list_.data(), &event);
  last_event_.reset(event);
  return absl::OkStatus();
}

}  // namespace clblast::internal
