// A native kernel is OpenCL's name for a C++ function that a CPU's driver runs
// on its queues. That costs about half of a launch with arguments, and needs no
// compiling. So a small launch may carry one that does its job, from the same
// arguments.
//
//   void Double(NativeArguments arguments) {
//     float* x = arguments.NextBuffer<float>();
//     x[arguments.NextValue<Index>()] *= 2;
//   }

#ifndef CLBLAST_CORE_NATIVE_KERNEL_H_
#define CLBLAST_CORE_NATIVE_KERNEL_H_

#include <cstddef>
#include <cstring>

namespace clblast::internal {

// Hands out a launch's buffers in their order, and its values in theirs.
class NativeArguments {
 public:
  static constexpr std::size_t kMaxBuffers = 3;
  static constexpr std::size_t kMaxValueBytes = 256;

  NativeArguments(void* const* addresses, const char* values)
      : addresses_(addresses), values_(values) {}

  template <typename Element>
  Element* NextBuffer() {
    return static_cast<Element*>(*addresses_++);
  }

  template <typename Value>
  Value NextValue() {
    Value value;
    std::memcpy(&value, values_, sizeof value);
    values_ += sizeof value;
    return value;
  }

 private:
  void* const* addresses_;
  const char* values_;
};

// Does the work of all the launch's groups.
using NativeKernel = void (*)(NativeArguments arguments);

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_NATIVE_KERNEL_H_
