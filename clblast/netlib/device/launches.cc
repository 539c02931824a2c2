#include "clblast/netlib/device/launches.h"

namespace clblast::netlib {
namespace {

thread_local Launches* current = nullptr;

}  // namespace

cl_int Await(cl_event event) {
  if (const cl_int error = clWaitForEvents(1, &event)) return error;
  cl_int status = CL_COMPLETE;
  const cl_int error = clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS,
                                      sizeof status, &status, nullptr);
  static_assert(CL_COMPLETE == CL_SUCCESS);
  return error != CL_SUCCESS ? error : status;
}

Launches::Launches(cl_command_queue queue) : queue_(queue) { current = this; }

Launches::~Launches() { current = nullptr; }

cl_int Launches::AwaitAll() const {
  cl_int error = clFinish(queue_);
  for (const auto& event : events_) {
    if (error != CL_SUCCESS) break;
    error = event == nullptr ? CL_INVALID_EVENT : Await(event.get());
  }
  return error;
}

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" {

decltype(clEnqueueNDRangeKernel) __real_clEnqueueNDRangeKernel;

cl_int __wrap_clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel,
                                     cl_uint dimensions, const size_t* offset,
                                     const size_t* items, const size_t* group,
                                     cl_uint count, const cl_event* after,
                                     cl_event* event) {
  const bool is_noted = current != nullptr && current->queue() == queue;
  cl_event own = nullptr;
  cl_event* const wanted = is_noted && event == nullptr ? &own : event;
  const cl_int error = __real_clEnqueueNDRangeKernel(
      queue, kernel, dimensions, offset, items, group, count, after, wanted);
  if (error != CL_SUCCESS || !is_noted) return error;
  // The launch stands either way. Without its event, the call counts as failed.
  const bool is_held = wanted == &own || clRetainEvent(*event) == CL_SUCCESS;
  current->Adopt(is_held ? *wanted : nullptr);
  return CL_SUCCESS;
}

}  // extern "C"
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

}  // namespace clblast::netlib
