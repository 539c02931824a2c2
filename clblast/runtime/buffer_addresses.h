// Works round two faults of POCL 3 to 6: a native kernel gets its buffers'
// addresses in an order of the driver's own, and for a sub-buffer it gets the
// parent's. A command with one buffer cannot be misunderstood, and the buffers
// do not move, so each is asked once where it is.

#ifndef CLBLAST_RUNTIME_BUFFER_ADDRESSES_H_
#define CLBLAST_RUNTIME_BUFFER_ADDRESSES_H_

#include <atomic>
#include <cstddef>

#include "absl/status/statusor.h"
#include "clblast/core/opencl.h"

namespace clblast::internal {

struct BufferAddress {
  // Null until a command has filled in `base`.
  char* Get() const {
    char* const known = *base;
    return known == nullptr ? nullptr : known + origin;
  }

  // Of the buffer or its parent. It lasts until the driver destroys that, and
  // so beyond every command that uses it.
  std::atomic<char*>* base;
  std::size_t origin;
};

// Safe to use from any thread.
absl::StatusOr<BufferAddress> AddressOf(cl_mem buffer, cl_device_id device);

}  // namespace clblast::internal

#endif  // CLBLAST_RUNTIME_BUFFER_ADDRESSES_H_
