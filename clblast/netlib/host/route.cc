// Decides whether the device or the host's BLAS serves a call.

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdint>
#include <string>

#include "clblast/netlib/frame.h"
#include "clblast/netlib/host/bindings.h"
#include "clblast/netlib/host/convention.h"
#include "clblast/netlib/host/device_loader.h"
#include "clblast/netlib/host/helpers.h"
#include "clblast/netlib/host/host_log.h"
#include "clblast/netlib/host/resolve.h"
#include "clblast/netlib/host/settings.h"
#include "clblast/netlib/host/trampolines.h"
#include "clblast/netlib/letters.h"
#include "clblast/netlib/messages.h"

namespace clblast::netlib {
namespace {

constexpr int kCblasLeft = 141;

// Whether a level-3 call's product has the size from which a GPU pays. That is
// the harmonic mean of m, n and k: the side of the square product that does as
// much arithmetic for each element moved. So a thin product is small.
// Of 64-bit integers this reads the low half, which does no harm.
inline bool IsLarge(const Symbol& symbol, const Frame& frame, size_t min_size) {
  const ProductArguments& at = symbol.product;
  if (at.m < 0) return false;
  const auto size = [&](int index) -> uint64_t {
    return std::max(0, symbol.is_fortran ? *frame.Get<const int*>(index)
                                         : frame.Get<int>(index));
  };
  const auto is_left = [&] {
    return symbol.is_fortran ? Capital(*frame.Get<const char*>(at.side)) == 'L'
                             : frame.Get<int>(at.side) == kCblasLeft;
  };
  const uint64_t m = size(at.m);
  if (3 * m < min_size) return false;
  const uint64_t n = size(at.n);
  const uint64_t k = at.side < 0 ? size(at.k) : (is_left() ? m : n);
  if (std::min({m, n, k}) == 0) return min_size == 0;
  // In integers, which raise no floating-point flag in the program.
  return __uint128_t{3 * m * n} * k >=
         __uint128_t{m * n + m * k + n * k} * min_size;
}

bool StaysOnHost(const Symbol& symbol, const Frame& frame) {
  const Settings& settings = GetSettings();
  return !settings.always_offloads &&
         !IsLarge(symbol, frame, settings.min_size);
}

void OnFirstCall(Binding& binding, const Symbol& symbol, void* host) {
  if (symbol.role == Role::kHelper) {
    binding.shortcut = host != nullptr ? host : OwnHelper(symbol);
    return;
  }
  if (IsLogging()) LogHost(symbol, host);
  if (!GetSettings().always_offloads && symbol.product.m < 0) {
    binding.shortcut = host;
  }
  binding.state = Binding::State::kInUse;
}

// Null if nothing speaks against the device.
const char* WhyHost(Binding& binding, const Symbol& symbol, void* host) {
  if (!HasDefaultArithmetic()) {
    return "the thread rounds or flushes to zero in a way of its own";
  }
  if (binding.convention == Binding::Convention::kUnknown) {
    binding.convention = HasOurConvention(symbol, host)
                             ? Binding::Convention::kOurs
                             : Binding::Convention::kOther;
  }
  if (binding.convention == Binding::Convention::kOurs) return nullptr;
  return "that is not known to have 32-bit integers and gfortran's conventions";
}

void* LeaveToHost(const Symbol& symbol, void* host, const char* why) {
  const std::string name = symbol.name;
  if (host == nullptr) Abort("no host BLAS has " + name + ", and " + why);
  static std::atomic<bool> has_warned = false;
  if (IsLogging() ||
      (GetSettings().always_offloads && !has_warned.exchange(true))) {
    Warn(name + " goes to the host's BLAS, because " + why);
  }
  return host;
}

// No object here may have a destructor: an error handler can throw, with a C++
// runtime that is not ours, or call longjmp.
void* Route(Binding& entered, Frame& frame) {
  const Symbol& symbol = kSymbols[SymbolOf(entered)];
  const auto [binding, host] = Resolve(entered, frame.return_address);
  if (binding != nullptr && binding->state != Binding::State::kInUse) {
    OnFirstCall(*binding, symbol, host);
  }
  if (symbol.role == Role::kHelper) {
    return host != nullptr ? host : OwnHelper(symbol);
  }
  const bool always_offloads = GetSettings().always_offloads;
  if (host != nullptr) {
    if (binding == nullptr || StaysOnHost(symbol, frame) || IsProbing()) {
      return host;
    }
    if (!always_offloads && !GetDevicePart().has_gpu(GetDeviceChoice())) {
      return host;
    }
    if (const char* why = WhyHost(*binding, symbol, host)) {
      return LeaveToHost(symbol, host, why);
    }
  }
  const Reply reply =
      GetDevicePart().serve(GetDeviceChoice(), symbol.name, frame);
  if (reply.refusal != nullptr) return LeaveToHost(symbol, host, reply.refusal);
  if (reply.illegal_position != 0) {
    // The host judges small calls, so let it judge large ones alike.
    if (host != nullptr && !always_offloads) return host;
    ReportIllegalArgument(symbol, reply.illegal_position, frame.return_address);
  }
  return nullptr;
}

// Apart, so that a small product does not pay for its registers.
__attribute__((noinline)) void* RouteAndKeepErrno(Binding& entered,
                                                  Frame& frame) {
  const int programs_errno = errno;
  void* function = Route(entered, frame);
  errno = programs_errno;
  return function;
}

}  // namespace

// The trampolines call this. It returns the function for them to jump to, or
// null if the call has been served and `frame` has its value.
extern "C" __attribute__((visibility("hidden"))) void* ClblastRoute(
    Binding& entered, Frame& frame) {
  if (entered.state == Binding::State::kInUse) {
    void* host = entered.host;
    if (host != nullptr && StaysOnHost(kSymbols[SymbolOf(entered)], frame)) {
      return host;
    }
  }
  return RouteAndKeepErrno(entered, frame);
}

}  // namespace clblast::netlib
