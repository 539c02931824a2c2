// Calls a routine's instance for a precision that is known only at run time,
// with operands and scalars in place of the arguments that they stand for.

#ifndef CLBLAST_TESTING_HARNESS_API_CALL_H_
#define CLBLAST_TESTING_HARNESS_API_CALL_H_

#include <complex>
#include <cstddef>
#include <functional>
#include <tuple>
#include <type_traits>
#include <vector>

#include "clblast.h"
#include "testing/harness/operand.h"

// A routine's instances in the order of kPrecisions, named by their letters.
#define SDCZH(Routine)                                            \
  std::make_tuple(Routine<half>, Routine<float>, Routine<double>, \
                  Routine<std::complex<float>>, Routine<std::complex<double>>)

namespace clblast::testing {

// An operand that is passed as a buffer, an offset and a step.
struct Stepped {
  Operand* operand;
};

inline size_t Step(Stepped argument) { return argument.operand->step; }

// Becomes a scalar of whatever type the routine takes.
struct AnyScalar {
  template <typename T>
  operator T() const {
    return Convert<T>(value);
  }  // NOLINT(google-explicit-constructor)

  Complex value;
};

// A call whose arguments can be changed between one run and the next.
struct ApiCall {
  std::function<StatusCode(cl_command_queue*, cl_event*)> run;
  std::vector<size_t*> sizes;  // Those that must not be zero.
};

namespace api_call_details {

template <typename Value>
auto Expand(const Value& value) {
  return std::tuple(value);
}
inline auto Expand(const Complex& scalar) {
  return std::tuple(AnyScalar{scalar});
}
inline auto Expand(const Stepped& argument) {
  const Operand& operand = *argument.operand;
  return std::tuple(operand.device_buffer(), operand.offset, operand.step);
}

// Gemm's temporary buffer is null here.
template <typename Function, typename... Arguments>
StatusCode Run(Function function, Arguments... arguments) {
  if constexpr (std::is_null_pointer_v<Function>) {
    return StatusCode::kNotImplemented;
  } else if constexpr (std::is_invocable_v<Function, Arguments...>) {
    return function(arguments...);
  } else {
    return function(arguments..., nullptr);
  }
}

template <typename Instances, typename... Arguments>
StatusCode RunInstance(Precision precision, const Instances& instances,
                       Arguments... arguments) {
  switch (precision) {
    case Precision::kHalf:
      return Run(std::get<0>(instances), arguments...);
    case Precision::kSingle:
      return Run(std::get<1>(instances), arguments...);
    case Precision::kDouble:
      return Run(std::get<2>(instances), arguments...);
    case Precision::kComplexSingle:
      return Run(std::get<3>(instances), arguments...);
    default:
      return Run(std::get<4>(instances), arguments...);
  }
}

}  // namespace api_call_details

// The result refers to `arguments`.
template <typename Instances, typename... Arguments>
ApiCall Bind(Precision precision, Instances instances,
             Arguments&... arguments) {
  ApiCall call;
  call.run = [precision, instances, &arguments...](cl_command_queue* queue,
                                                   cl_event* event) {
    return std::apply(
        [&](const auto&... expanded) {
          return api_call_details::RunInstance(precision, instances,
                                               expanded..., queue, event);
        },
        std::tuple_cat(api_call_details::Expand(arguments)...));
  };
  const auto note_size = [&call](auto& argument) {
    if constexpr (std::is_same_v<decltype(argument), size_t&>)
      call.sizes.push_back(&argument);
  };
  (note_size(arguments), ...);
  return call;
}

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_API_CALL_H_
