// Enqueues a launch as its native kernel.

#ifndef CLBLAST_RUNTIME_NATIVE_COMMAND_H_
#define CLBLAST_RUNTIME_NATIVE_COMMAND_H_

#include <array>
#include <cstddef>

#include "absl/status/statusor.h"
#include "clblast/core/device_info.h"
#include "clblast/core/plan.h"
#include "clblast/runtime/buffer_addresses.h"
#include "clblast/runtime/events.h"

namespace clblast::internal {

class NativeCommand {
 public:
  // `launch` has a native kernel, and must outlive the result.
  static absl::StatusOr<NativeCommand> For(const Launch& launch,
                                           cl_device_id device,
                                           const DeviceInfo& info);

  std::size_t buffers() const { return buffers_; }

  // Whether EnqueueLocating() must come before Enqueue() for this buffer.
  bool MustLocate(std::size_t buffer) const {
    return !trusts_driver_ && addresses_[buffer].Get() == nullptr;
  }
  cl_int EnqueueLocating(std::size_t buffer, cl_command_queue queue,
                         const Events& events) const;

  cl_int Enqueue(cl_command_queue queue, const Events& events) const;

 private:
  NativeCommand(const Launch& launch, bool trusts_driver)
      : launch_(&launch), trusts_driver_(trusts_driver) {}

  const Launch* launch_;
  bool trusts_driver_;  // To give each buffer's address in its place.
  std::size_t buffers_ = 0;
  std::array<cl_mem, NativeArguments::kMaxBuffers> handles_ = {};
  std::array<BufferAddress, NativeArguments::kMaxBuffers> addresses_ = {};
};

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_NATIVE_COMMAND_H_
