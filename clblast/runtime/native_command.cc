#include "clblast/runtime/native_command.h"

#include <algorithm>

#include "clblast/core/error.h"

namespace clblast::internal {
namespace {

constexpr std::size_t kMaxBuffers = NativeArguments::kMaxBuffers;

// The driver copies one of these three, puts buffers' addresses in the places
// that it is told, and calls Run() with the copy.
struct Locating {
  static void CL_CALLBACK Run(void* copy) {
    const auto* self = static_cast<const Locating*>(copy);
    *self->base = static_cast<char*>(self->buffer);
  }

  void* buffer;
  std::atomic<char*>* base;
};

// With a GEMM's values this takes 120 bytes, the most that glibc frees without
// a lock. One pointer more makes a call on POCL a quarter slower.
struct Ready {
  static void CL_CALLBACK Run(void* copy) {
    const auto* self = static_cast<const Ready*>(copy);
    self->kernel({self->buffers.data(), self->values.data()});
  }

  NativeKernel kernel;
  std::array<void*, kMaxBuffers> buffers;
  void* ignored;  // The place for addresses that we do not believe.
  // Last, because only as many are copied as the launch has.
  std::array<char, NativeArguments::kMaxValueBytes> values;
};

struct AfterLocating {
  static void CL_CALLBACK Run(void* copy) {
    auto* self = static_cast<AfterLocating*>(copy);
    for (std::size_t i = 0; i < self->buffers; ++i) {
      self->ready.buffers[i] = self->addresses[i].Get();
      // The user has aborted the commands before this one.
      if (self->ready.buffers[i] == nullptr) return;
    }
    Ready::Run(&self->ready);
  }

  std::size_t buffers;
  std::array<BufferAddress, kMaxBuffers> addresses;
  Ready ready;
};

}  // namespace

absl::StatusOr<NativeCommand> NativeCommand::For(const Launch& launch,
                                                 cl_device_id device,
                                                 const DeviceInfo& info) {
  NativeCommand command(
      launch, info.native_kernels == DeviceInfo::NativeKernels::kAsSpecified);
  for (const Launch::Argument& argument : launch.arguments()) {
    const auto [kind, handle] = argument.buffer;
    if (kind == Buffer::Kind::kNone) continue;
    if (!command.trusts_driver_) {
      CLBLAST_ASSIGN_OR_RETURN(address, AddressOf(handle, device));
      command.addresses_[command.buffers_] = address;
    }
    command.handles_[command.buffers_++] = handle;
  }
  return command;
}

cl_int NativeCommand::EnqueueLocating(std::size_t buffer,
                                      cl_command_queue queue,
                                      const Events& events) const {
  Locating locating = {handles_[buffer], addresses_[buffer].base};
  const void* place = &locating.buffer;
  return clEnqueueNativeKernel(queue, Locating::Run, &locating, sizeof locating,
                               1, &handles_[buffer], &place, events.waits,
                               events.wait_list, events.done);
}

cl_int NativeCommand::Enqueue(cl_command_queue queue,
                              const Events& events) const {
  AfterLocating later;
  later.buffers = buffers_;
  later.addresses = addresses_;
  Ready& ready = later.ready;
  ready.kernel = launch_->native();
  const absl::Span<const char> values = launch_->values();
  const char* const end =
      std::copy(values.begin(), values.end(), ready.values.data());

  std::array<const void*, kMaxBuffers> places = {};
  bool is_ready = true;
  for (std::size_t i = 0; i < buffers_; ++i) {
    places[i] = trusts_driver_ ? &ready.buffers[i] : &ready.ignored;
    ready.buffers[i] =
        trusts_driver_ ? static_cast<void*>(handles_[i]) : addresses_[i].Get();
    is_ready &= ready.buffers[i] != nullptr;
  }
  void* const begin = is_ready ? static_cast<void*>(&ready) : &later;
  return clEnqueueNativeKernel(
      queue, is_ready ? Ready::Run : AfterLocating::Run, begin,
      end - static_cast<char*>(begin), buffers_, handles_.data(), places.data(),
      events.waits, events.wait_list, events.done);
}

}  // namespace clblast::internal
