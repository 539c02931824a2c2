// Turns the arguments of a CBLAS call into those of a device routine, which has
// them in the same order. So a routine only describes its arguments:
//
//   return Offload(clblast::Trsv<T>, layout, triangle, a_transpose, diagonal,
//                  Size{n}, Triangular(layout, triangle, n, a, a_ld),
//                  InPlace(Vector(n, x, x_inc)));

#ifndef CLBLAST_NETLIB_DEVICE_OFFLOAD_H_
#define CLBLAST_NETLIB_DEVICE_OFFLOAD_H_

#include <tuple>
#include <type_traits>
#include <vector>

#include "clblast.h"
#include "clblast/netlib/device/arguments.h"
#include "clblast/netlib/device/device.h"
#include "clblast/netlib/device/outcome.h"

namespace clblast::netlib {

// Finds the first illegal argument. Its calls take the arguments in order.
class Checker {
 public:
  int illegal_position() const { return illegal_position_; }

  void operator()(Layout value) {
    Next(value == Layout::kRowMajor || value == Layout::kColMajor);
  }
  void operator()(Transpose value) {
    Next(value == Transpose::kNo || value == Transpose::kYes ||
         value == Transpose::kConjugate);
  }
  void operator()(Triangle value) {
    Next(value == Triangle::kUpper || value == Triangle::kLower);
  }
  void operator()(Diagonal value) {
    Next(value == Diagonal::kNonUnit || value == Diagonal::kUnit);
  }
  void operator()(Side value) {
    Next(value == Side::kLeft || value == Side::kRight);
  }
  void operator()(Size size) { Next(size.value >= 0); }
  void operator()(const Strided& operand) {
    Next(true);
    Next(operand.is_legal);
  }
  template <typename T>
  void operator()(const Checked<T>& argument) {
    Next(argument.is_legal);
  }
  template <typename T>
  void operator()(const T& /*scalar_or_array*/) {
    Next(true);
  }

 private:
  void Next(bool is_legal) {
    ++position_;
    if (!is_legal && illegal_position_ == 0) illegal_position_ = position_;
  }

  int position_ = 0;
  int illegal_position_ = 0;
};

// Gives the device routine's arguments for each of ours, taken in order.
class Translator {
 public:
  explicit Translator(const cl_mem* buffers) : next_(buffers) {}

  std::tuple<size_t> operator()(Size size) { return size.value; }
  std::tuple<cl_mem, size_t> operator()(const Array& /*operand*/) {
    return {*next_++, 0};
  }
  std::tuple<cl_mem, size_t, size_t> operator()(const Strided& operand) {
    return {*next_++, 0, operand.device_stride};
  }
  template <typename T>
  std::tuple<T> operator()(const Checked<T>& argument) {
    return argument.value;
  }
  template <typename T>
  std::tuple<T> operator()(const T& scalar_or_option) {
    return scalar_or_option;
  }

 private:
  const cl_mem* next_;
};

// Level 1 has no illegal arguments, so it starts here.
template <typename Routine, typename... Arguments>
Outcome OffloadUnchecked(Routine routine, const Arguments&... arguments) {
  static_assert((std::is_base_of_v<Operand, Arguments> + ...) <= kMaxOperands);
  bool is_empty = false;
  bool writes = false;
  std::vector<Operand> operands;
  const auto note = [&](const auto& argument) {
    using Argument = std::decay_t<decltype(argument)>;
    if constexpr (std::is_same_v<Argument, Size>) {
      is_empty |= argument.value <= 0;
    } else if constexpr (std::is_base_of_v<Operand, Argument>) {
      writes |= argument.is_written;
      operands.push_back(argument);
    }
  };
  (note(arguments), ...);
  if (is_empty || !writes) return Outcome::Done();

  return RunOnDevice(operands, [&](const cl_mem* buffers,
                                   cl_command_queue* queue) {
    Translator translate(buffers);
    // Braces, unlike parentheses, evaluate from left to right.
    const std::tuple parts{translate(arguments)..., std::tuple(queue, nullptr)};
    const auto join = [](auto... part) { return std::tuple_cat(part...); };
    return std::apply(routine, std::apply(join, parts));
  });
}

template <typename Routine, typename... Arguments>
Outcome Offload(Routine routine, const Arguments&... arguments) {
  Checker check;
  (check(arguments), ...);
  if (check.illegal_position() != 0) {
    return Outcome::Illegal(check.illegal_position());
  }
  return OffloadUnchecked(routine, arguments...);
}

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_DEVICE_OFFLOAD_H_
