// A built program and its kernels. Safe to use from any thread.

#ifndef CLBLAST_CACHE_PROGRAM_H_
#define CLBLAST_CACHE_PROGRAM_H_

#include <atomic>
#include <list>
#include <mutex>
#include <utility>

#include "absl/status/statusor.h"
#include "clblast/core/handle.h"

namespace clblast::internal {

// What the driver reports of a built kernel. Its registers may hold it to
// smaller work-groups than the device allows.
struct KernelLimits {
  std::size_t max_group_size = 0;
  cl_ulong local_memory_bytes = 0;
};

struct Kernel {
  Kernel(const char* kernel_name, Handle<cl_kernel> kernel,
         const KernelLimits& reported)
      : name(kernel_name), handle(std::move(kernel)), limits(reported) {}

  const char* const name;
  const Handle<cl_kernel> handle;
  const KernelLimits limits;
  // Held from the first argument to the enqueue.
  std::mutex mutex;
};

class Program {
 public:
  Program(Handle<cl_program> program, cl_device_id device, bool belongs_on_disk)
      : program_(std::move(program)),
        device_(device),
        belongs_on_disk_(belongs_on_disk) {}

  // True once, if the disk cache is waiting for this program's binary.
  bool ClaimSaving() {
    return belongs_on_disk_ && belongs_on_disk_.exchange(false);
  }

  cl_program handle() const { return program_.get(); }

  // `name` is a literal. The kernel lives as long as this program.
  absl::StatusOr<Kernel*> GetKernel(const char* name);

  // Makes GetKernel() fail from now on: a kernel is beyond the device's limits.
  void Refuse(absl::Status reason);
  void ForgetRefusal() { Refuse(absl::OkStatus()); }

 private:
  const Handle<cl_program> program_;
  cl_device_id device_;
  std::atomic<bool> belongs_on_disk_;
  std::mutex mutex_;
  std::list<Kernel> kernels_;
  absl::Status refusal_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_CACHE_PROGRAM_H_
