// Stands between the library and OpenCL, in a test program that links it. A
// test watches or changes the calls of one thread, for as long as it likes:
//
//   struct Refuser : OpenClHooks {
//     cl_int Before(absl::string_view) override { return CL_OUT_OF_RESOURCES; }
//   } refuser;
//   const StatusCode status = WithHooks(refuser, [&] { return gemm.Run(); });
//
// The library has no threads of its own, so that covers all that it does.

#ifndef CLBLAST_TESTING_HARNESS_INTERPOSER_H_
#define CLBLAST_TESTING_HARNESS_INTERPOSER_H_

#include <cstddef>
#include <optional>
#include <string>
#include <utility>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/string_view.h"
#include "absl/types/span.h"
#include "clblast/platform/opencl.h"

namespace clblast::testing {

// The hooks' own OpenCL calls go straight to the driver.
class OpenClHooks {
 public:
  virtual ~OpenClHooks() = default;

  // Is asked before each function but the releases. With an error, the
  // function returns that and does nothing.
  virtual cl_int Before(absl::string_view /*function*/) { return CL_SUCCESS; }

  // With false, a marker stands in for the launch.
  virtual bool AllowsLaunch(cl_kernel /*kernel*/, std::size_t /*items*/) {
    return true;
  }

  // The caller has made, retained (1) or released (-1) an object.
  virtual void OnReference(const void* /*object*/, int /*change*/) {}
  virtual void OnDeviceReference(int /*change*/) {}
  virtual void OnNewBuffer(cl_mem /*buffer*/, std::size_t /*bytes*/) {}

  // `event` is null if the caller did not ask for one.
  virtual void OnLaunched(absl::Span<const cl_event> /*after*/,
                          cl_event /*event*/) {}

  // These may change the driver's answer.
  virtual void OnDeviceInfo(cl_device_info /*name*/, void* /*value*/) {}
  virtual void OnBufferInfo(cl_mem_info /*name*/, void* /*value*/) {}
  virtual void OnKernelInfo(cl_kernel /*kernel*/,
                            cl_kernel_work_group_info /*name*/,
                            void* /*value*/) {}

  // The bytes of an answer to give in the driver's place.
  virtual std::optional<std::string> MadeUpDeviceInfo(cl_device_info /*name*/) {
    return std::nullopt;
  }
};

// Leaves the launches out, and so can claim that buffers have any size.
class DryRun : public OpenClHooks {
 public:
  // With 0, buffers keep their sizes.
  explicit DryRun(std::size_t buffer_bytes = 0) : buffer_bytes_(buffer_bytes) {}

  bool AllowsLaunch(cl_kernel, std::size_t) override { return false; }
  void OnBufferInfo(cl_mem_info name, void* value) override {
    if (name == CL_MEM_SIZE && buffer_bytes_ > 0) {
      *static_cast<std::size_t*>(value) = buffer_bytes_;
    }
  }

 private:
  std::size_t buffer_bytes_;
};

// Fails the OpenCL call that follows `good_calls` others.
class OneFault : public OpenClHooks {
 public:
  explicit OneFault(int good_calls) : good_calls_(good_calls) {}

  cl_int Before(absl::string_view) override {
    return good_calls_-- == 0 ? CL_OUT_OF_HOST_MEMORY : CL_SUCCESS;
  }
  bool has_struck() const { return good_calls_ < 0; }

 private:
  int good_calls_;
};

// Returns the hooks that this thread had. Null is none.
OpenClHooks* ExchangeHooks(OpenClHooks* hooks);

template <typename Function>
auto WithHooks(OpenClHooks& hooks, const Function& function) {
  const absl::Cleanup restore = [outer = ExchangeHooks(&hooks)] {
    ExchangeHooks(outer);
  };
  return function();
}

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_INTERPOSER_H_
