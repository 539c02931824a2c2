#include "clblast/netlib/device.h"

#include <mutex>

#include "clblast/cache/handle.h"
#include "clblast/netlib/buffers.h"
#include "clblast/netlib/chosen_device.h"
#include "clblast/netlib/copier.h"
#include "clblast/netlib/messages.h"
#include "clblast/netlib/quiet_floats.h"

namespace clblast::netlib {
namespace {

// Never destroyed: the driver may be gone when the program ends.
class Device {
 public:
  explicit Device(const ChosenDevice& chosen) : chosen_(chosen) {}

  Outcome Run(const std::vector<Operand>& operands, const Enqueue& enqueue) {
    const std::lock_guard lock(mutex_);
    if (const cl_int error = pinned_ == nullptr ? Start() : CL_SUCCESS) {
      return Outcome::Failed("start", error);
    }
    if (Outcome outcome = Compute(operands, enqueue); !outcome.is_done()) {
      // Drivers allocate late, so at any step memory may be what was short.
      buffers_.ReleaseAll();
      return outcome;
    }
    cl_int error = Copy(Copier::Direction::kToHost, operands);
    // Some of the input may be overwritten, so the host cannot start again. But
    // the device still has the result.
    if (error != CL_SUCCESS && clFinish(queue_.get()) == CL_SUCCESS) {
      error = Copy(Copier::Direction::kToHost, operands);
    }
    if (error != CL_SUCCESS) {
      Abort(Outcome::Failed("return a result", error).refusal);
    }
    return Outcome::Done();
  }

 private:
  // Keeps nothing if it fails, and the next call tries again: another program
  // may have had the device's memory.
  cl_int Start() {
    cl_int error = CL_SUCCESS;
    context_.reset(
        clCreateContext(nullptr, 1, &chosen_.id, nullptr, nullptr, &error));
    if (error == CL_SUCCESS) {
      queue_.reset(clCreateCommandQueue(context_.get(), chosen_.id, 0, &error));
    }
    if (error == CL_SUCCESS) {
      pinned_buffer_.reset(clCreateBuffer(context_.get(), CL_MEM_ALLOC_HOST_PTR,
                                          Copier::kPinnedBytes, nullptr,
                                          &error));
    }
    if (error == CL_SUCCESS) {
      pinned_ = static_cast<char*>(clEnqueueMapBuffer(
          queue_.get(), pinned_buffer_.get(), CL_TRUE,
          CL_MAP_READ | CL_MAP_WRITE, 0, Copier::kPinnedBytes, 0, nullptr,
          nullptr, &error));
    }
    if (error != CL_SUCCESS) {
      pinned_buffer_.reset();
      queue_.reset();
      context_.reset();
    }
    return error;
  }

  Outcome Compute(const std::vector<Operand>& operands,
                  const Enqueue& enqueue) {
    Outcome reserved = buffers_.Reserve(chosen_, context_.get(), operands);
    if (!reserved.is_done()) return reserved;
    if (const cl_int error = Copy(Copier::Direction::kToDevice, operands)) {
      return Outcome::Failed("take the operands", error);
    }
    cl_command_queue queue = queue_.get();
    if (enqueue(buffers_.handles(), &queue) != StatusCode::kSuccess) {
      return Outcome::Refused("the device routine failed: " +
                              GetLastErrorMessage());
    }
    if (const cl_int error = clFinish(queue_.get())) {
      return Outcome::Failed("compute", error);
    }
    return Outcome::Done();
  }

  cl_int Copy(Copier::Direction direction,
              const std::vector<Operand>& operands) {
    const Copier copier(queue_.get(), pinned_);
    const bool to_device = direction == Copier::Direction::kToDevice;
    cl_int error = CL_SUCCESS;
    for (size_t i = 0; i < operands.size() && error == CL_SUCCESS; ++i) {
      if (to_device ? operands[i].is_read : operands[i].is_written) {
        error =
            copier.Copy(direction, operands[i].region, buffers_.handles()[i]);
      }
    }
    return error;
  }

  const ChosenDevice& chosen_;
  std::mutex mutex_;
  internal::Handle<cl_context> context_;
  internal::Handle<cl_command_queue> queue_;
  internal::Handle<cl_mem> pinned_buffer_;
  char* pinned_ = nullptr;  // Null until the device has started.
  Buffers buffers_;
};

}  // namespace

Outcome RunOnDevice(const std::vector<Operand>& operands,
                    const Enqueue& enqueue) {
  const ChosenDevice& chosen = GetChosenDevice();
  if (chosen.id == nullptr) return Outcome::Refused(chosen.why_none);
  const QuietFloats quiet;
  static auto* const device = new Device(chosen);
  return device->Run(operands, enqueue);
}

}  // namespace clblast::netlib
