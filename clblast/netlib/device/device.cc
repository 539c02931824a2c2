#include "clblast/netlib/device/device.h"

#include <memory>
#include <mutex>

#include "clblast/core/handle.h"
#include "clblast/netlib/device/buffers.h"
#include "clblast/netlib/device/chosen_device.h"
#include "clblast/netlib/device/copier.h"
#include "clblast/netlib/device/launches.h"
#include "clblast/netlib/device/signals.h"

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
    const KeptSignals signals;
    Outcome outcome = Compute(operands, enqueue);
    if (outcome.is_done()) outcome = Fetch(operands);
    // Drivers allocate late, so at any step memory may be what was short.
    if (!outcome.is_done()) buffers_.ReleaseAll();
    return outcome;
  }

 private:
  // Keeps nothing if it fails, and the next call tries again: another program
  // may have had the device's memory.
  cl_int Start() {
    KeptSignals signals;
    signals.Postpone();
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
    if (error != CL_SUCCESS) Stop();
    return error;
  }

  void Stop() {
    pinned_ = nullptr;
    buffers_.ReleaseAll();
    pinned_buffer_.reset();
    queue_.reset();
    context_.reset();
  }

  // A context in which a command has failed may never work again, so the next
  // call starts a new one.
  Outcome CommandFailed(const std::string& step, cl_int error) {
    clFinish(queue_.get());
    Stop();
    ClearCache();
    return Outcome::Failed(step, error);
  }

  Outcome Compute(const std::vector<Operand>& operands,
                  const Enqueue& enqueue) {
    Outcome reserved = buffers_.Reserve(chosen_, context_.get(), operands);
    if (!reserved.is_done()) return reserved;
    cl_command_queue queue = queue_.get();
    const Copier copier(queue, pinned_);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (!operands[i].is_read) continue;
      if (const cl_int error =
              copier.Copy(Copier::Direction::kToDevice, operands[i].region,
                          buffers_.handles()[i])) {
        return CommandFailed("take the operands", error);
      }
    }
    const Launches launches(queue);
    const bool is_enqueued =
        enqueue(buffers_.handles(), &queue) == StatusCode::kSuccess;
    if (const cl_int error = launches.AwaitAll()) {
      return CommandFailed("compute", error);
    }
    return is_enqueued ? Outcome::Done()
                       : Outcome::Refused("the device routine failed: " +
                                          GetLastErrorMessage());
  }

  // The host must be able to start again if a transfer fails. So an output that
  // is also an input is overwritten only once all the outputs have arrived.
  Outcome Fetch(const std::vector<Operand>& operands) {
    const std::vector<Region> landings = Landings(operands);
    const Copier copier(queue_.get(), pinned_);
    for (size_t i = 0; i < operands.size(); ++i) {
      if (!operands[i].is_written) continue;
      if (const cl_int error = copier.Copy(
              Copier::Direction::kToHost, landings[i], buffers_.handles()[i])) {
        return CommandFailed("return a result", error);
      }
    }
    return Deliver(operands, landings);
  }

  // Where each operand arrives: in `staging_` if it is updated, else in place.
  std::vector<Region> Landings(const std::vector<Operand>& operands) {
    const auto bytes_of = [](const Operand& operand) -> size_t {
      const Region& region = operand.region;
      if (!operand.is_read || !operand.is_written) return 0;
      return region.lines * region.length * region.element_bytes;
    };
    size_t bytes = 0;
    for (const Operand& operand : operands) bytes += bytes_of(operand);
    if (bytes > staging_bytes_) {
      staging_bytes_ = 0;
      staging_.reset();
      // Not make_unique, whose zeros would touch the pages of both triangles.
      staging_.reset(new char[bytes]);  // NOLINT(modernize-make-unique)
      staging_bytes_ = bytes;
    }
    std::vector<Region> landings;
    char* next = staging_.get();
    for (const Operand& operand : operands) {
      Region& landing = landings.emplace_back(operand.region);
      if (bytes_of(operand) == 0) continue;
      landing.data = next;
      landing.stride = landing.length;
      next += bytes_of(operand);
    }
    return landings;
  }

  // From here on the host cannot take over, so nothing may throw.
  static Outcome Deliver(const std::vector<Operand>& operands,
                         const std::vector<Region>& landings) noexcept {
    for (size_t i = 0; i < operands.size(); ++i) {
      if (landings[i].data != operands[i].region.data) {
        Copier::CopyWithinHost(landings[i], operands[i].region);
      }
    }
    return Outcome::Done();
  }

  const ChosenDevice& chosen_;
  std::mutex mutex_;
  internal::Handle<cl_context> context_;
  internal::Handle<cl_command_queue> queue_;
  internal::Handle<cl_mem> pinned_buffer_;
  char* pinned_ = nullptr;  // Null until the device has started.
  Buffers buffers_;
  std::unique_ptr<char[]> staging_;
  size_t staging_bytes_ = 0;
};

}  // namespace

Outcome RunOnDevice(const std::vector<Operand>& operands,
                    const Enqueue& enqueue) {
  const ChosenDevice& chosen = GetChosenDevice();
  if (chosen.id == nullptr) return Outcome::Refused(chosen.why_none);
  static auto* const device = new Device(chosen);
  return device->Run(operands, enqueue);
}

}  // namespace clblast::netlib
