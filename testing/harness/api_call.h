// Calls a routine's instance for a precision that is known only at run time,
// with operands and scalars in place of the arguments that they stand for.

#ifndef CLBLAST_TESTING_HARNESS_API_CALL_H_
#define CLBLAST_TESTING_HARNESS_API_CALL_H_

#include <algorithm>
#include <complex>
#include <cstddef>
#include <functional>
#include <tuple>
#include <type_traits>
#include <vector>

#include "clblast.h"
#include "testing/harness/operand.h"

// A routine's instances in the order of kPrecisions, named by their letters.
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a template's name.
#define SDCZH(R) \
  std::make_tuple(R<half>, R<float>, R<double>, R<Float2>, R<Double2>)
#define SDCZ(R) \
  std::make_tuple(nullptr, R<float>, R<double>, R<Float2>, R<Double2>)
#define SDH(R) std::make_tuple(R<half>, R<float>, R<double>, nullptr, nullptr)
#define SD(R) std::make_tuple(nullptr, R<float>, R<double>, nullptr, nullptr)
// A real routine, and the two instances of its complex twin.
#define TWINS(R, C, Z) std::make_tuple(R<half>, R<float>, R<double>, C, Z)
#define CZ(R) std::make_tuple(nullptr, nullptr, nullptr, R<Float2>, R<Double2>)
// NOLINTEND(bugprone-macro-parentheses)

namespace clblast::testing {

using Float2 = std::complex<float>;
using Double2 = std::complex<double>;

// How an operand is passed, after its buffer.
struct Passed {
  Operand* operand;
};
struct Plain : Passed {};    // The offset.
struct Stepped : Passed {};  // The offset and the step.
struct Strided : Passed {};  // The offset, the step and the stride.
struct Listed : Passed {};   // The offsets and the step.

inline size_t Step(Passed argument) { return argument.operand->step; }

// Plain size_t arguments are sizes, which must not be zero. These are not.
struct MayBeZero {
  size_t value;
};
struct BatchCount {
  size_t value;
};

// A call whose arguments can be changed between one run and the next.
struct ApiCall {
  std::function<StatusCode(cl_command_queue*, cl_event*)> run;
  std::vector<size_t*> sizes;
  size_t* batch_count = nullptr;
  std::vector<void*> options;  // Each is an enumeration, with an int's bytes.
};

namespace api_call_details {

// These become a scalar, or an array of them, of whatever type the routine
// takes. NOLINTBEGIN(google-explicit-constructor)
struct AnyScalar {
  template <typename T>
  operator T() const {
    return Convert<T>(value);
  }

  Complex value;
};

struct AnyScalars {
  template <typename T>
  operator const T*() const {
    bytes.resize(values.size() * sizeof(T));
    T* converted = reinterpret_cast<T*>(bytes.data());
    std::transform(values.begin(), values.end(), converted, Convert<T>);
    return converted;
  }

  std::vector<Complex> values;
  mutable Bytes bytes;
};
// NOLINTEND(google-explicit-constructor)

template <typename Value>
auto Expand(const Value& value) {
  return std::tuple(value);
}
inline auto Expand(const MayBeZero& size) { return std::tuple(size.value); }
inline auto Expand(const BatchCount& count) { return std::tuple(count.value); }
inline auto Expand(const Complex& scalar) {
  return std::tuple(AnyScalar{scalar});
}
inline auto Expand(const std::vector<Complex>& scalars) {
  return std::tuple(AnyScalars{scalars, {}});
}
inline auto Expand(const Plain& argument) {
  const Operand& o = *argument.operand;
  return std::tuple(o.device_buffer(), o.offsets[0] / (o.is_real_part ? 2 : 1));
}
inline auto Expand(const Stepped& argument) {
  const Operand& o = *argument.operand;
  return std::tuple(o.device_buffer(), o.offsets[0], o.step);
}
inline auto Expand(const Strided& argument) {
  const Operand& o = *argument.operand;
  return std::tuple(o.device_buffer(), o.offsets[0], o.step, o.stride);
}
inline auto Expand(const Listed& argument) {
  const Operand& o = *argument.operand;
  return std::tuple(o.device_buffer(), o.offsets.data(), o.step);
}

// Gemm's temporary buffer is null here.
template <typename Function, typename... Arguments>
StatusCode Run(Function function, const Arguments&... arguments) {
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
                       const Arguments&... arguments) {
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

inline void Note(ApiCall& call, size_t* size) { call.sizes.push_back(size); }
inline void Note(ApiCall& call, BatchCount* count) {
  call.batch_count = &count->value;
}
template <typename Other>
void Note(ApiCall& call, Other* other) {
  if constexpr (std::is_enum_v<Other>) call.options.push_back(other);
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
  (api_call_details::Note(call, &arguments), ...);
  return call;
}

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_API_CALL_H_
