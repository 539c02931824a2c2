// Decides whether the device or the host's BLAS serves a call.
//
//   static Route route("cblas_sscal");
//   if (route.TryDevice(kNotLevel3, [&] { return Scal(n, alpha, x, inc); })) {
//     return;
//   }
//   route.host<void(int, float, float*, int)>()(n, alpha, x, inc);

#ifndef CLBLAST_NETLIB_ROUTE_H_
#define CLBLAST_NETLIB_ROUTE_H_

#include <atomic>

#include "clblast/netlib/chosen_device.h"
#include "clblast/netlib/outcome.h"
#include "clblast/netlib/settings.h"

namespace clblast::netlib {

// The side of the square product that does as much arithmetic for each element
// moved as an m x k by k x n one: the harmonic mean. A thin product is small.
inline double ProductSize(double m, double n, double k) {
  // 0 / 0 would raise a floating-point exception in the program.
  if (m <= 0 || n <= 0 || k <= 0) return 0;
  return 3 * m * n * k / (m * n + m * k + n * k);
}

// A size below every threshold.
inline constexpr double kNotLevel3 = -1;

// One for each exported function. It needs no construction at run time.
class Route {
 public:
  // With `device_only`, a host's function of this name means something else.
  explicit constexpr Route(const char* name, bool device_only = false)
      : name_(name), has_searched_(device_only) {}

  // Returns whether the call has been dealt with. If not, there is a `host()`.
  template <typename DeviceCall>
  bool TryDevice(double size, const DeviceCall& call) {
    const Settings& settings = GetSettings();
    const bool prefers_device =
        settings.always_offloads || (size >= settings.min_size && HasGpu());
    return (prefers_device || !HasHost()) && Settle(call());
  }

  template <typename Function>
  Function* host() const {
    return reinterpret_cast<Function*>(host_.load());
  }

 private:
  bool HasHost() {
    if (!has_searched_) Search();
    return host_ != nullptr;
  }
  void Search();
  bool Settle(const Outcome& outcome);

  const char* name_;
  std::atomic<bool> has_searched_;
  std::atomic<void*> host_ = nullptr;
};

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_ROUTE_H_
