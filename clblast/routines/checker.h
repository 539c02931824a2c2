// Checks a routine's arguments and turns them into views. It keeps the first
// error, so a routine lists its checks in the order that callers are promised,
// and asks once:
//
//   Checker check(planner);
//   check.Sizes({{"m", m}, {"n", n}});
//   const MatrixView a_view = check.Matrix(kA, a, layout, m, n);
//   CLBLAST_RETURN_IF_ERROR(check.status());
//
// After that, no offset or stride can overflow an Index.

#ifndef CLBLAST_ROUTINES_CHECKER_H_
#define CLBLAST_ROUTINES_CHECKER_H_

#include <cstddef>
#include <initializer_list>

#include "clblast/core/argument.h"
#include "clblast/core/error.h"
#include "clblast/kernels/planner.h"

namespace clblast::internal {

// An operand's name in the caller's arguments, and the statuses that blame it.
struct Operand {
  constexpr Operand Named(const char* other_name) const {
    return {other_name, bad_step, bad_buffer, short_buffer};
  }

  const char* name;
  StatusCode bad_step;
  StatusCode bad_buffer;
  StatusCode short_buffer;
};

inline constexpr Operand kA = {"a", StatusCode::kInvalidLeadDimA,
                               StatusCode::kInvalidMatrixA,
                               StatusCode::kInsufficientMemoryA};
inline constexpr Operand kB = {"b", StatusCode::kInvalidLeadDimB,
                               StatusCode::kInvalidMatrixB,
                               StatusCode::kInsufficientMemoryB};
inline constexpr Operand kC = {"c", StatusCode::kInvalidLeadDimC,
                               StatusCode::kInvalidMatrixC,
                               StatusCode::kInsufficientMemoryC};

class Checker {
 public:
  struct Size {
    const char* name;
    std::size_t value;
  };

  explicit Checker(const Planner& planner) : planner_(planner) {}

  // None may be zero.
  void Sizes(std::initializer_list<Size> sizes);

  // op(M), which is rows x columns.
  MatrixView Matrix(const Operand& operand, const MatrixArgument& matrix,
                    Layout layout, std::size_t rows, std::size_t columns,
                    Transpose op = Transpose::kNo);

  absl::Status status() const { return status_; }

 private:
  // Whether `value` is one of the enumerators from `first` to `last`.
  template <typename Enum>
  void Option(const char* name, Enum value, Enum first, Enum last) {
    if (value >= first && value <= last) return;
    status_.Update(Error(StatusCode::kInvalidValue,
                         "%s is %d, but must be from %d to %d", name,
                         static_cast<int>(value), static_cast<int>(first),
                         static_cast<int>(last)));
  }

  // The buffer is usable, and has `extent` elements from `offset` on.
  void Holds(const Operand& operand, const BufferArgument& buffer,
             std::size_t offset, std::size_t extent);

  const Planner& planner_;
  absl::Status status_;
};

}  // namespace clblast::internal

#endif  // CLBLAST_ROUTINES_CHECKER_H_
