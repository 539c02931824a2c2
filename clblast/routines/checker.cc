#include "clblast/routines/checker.h"

#include <limits>

namespace clblast::internal {
namespace {

constexpr std::size_t kOverflow = std::numeric_limits<std::size_t>::max();

// step * count + rest, or kOverflow, which is more than any buffer holds.
std::size_t Span(std::size_t step, std::size_t count, std::size_t rest) {
  std::size_t span = 0;
  const bool overflows = __builtin_mul_overflow(step, count, &span) ||
                         __builtin_add_overflow(span, rest, &span);
  return overflows ? kOverflow : span;
}

}  // namespace

void Checker::Sizes(std::initializer_list<Size> sizes) {
  for (const Size& size : sizes) {
    if (size.value > 0) continue;
    status_.Update(Error(StatusCode::kInvalidDimension,
                         "%s is 0, but must be positive", size.name));
  }
}

void Checker::Holds(const Operand& operand, const BufferArgument& buffer,
                    std::size_t offset, std::size_t extent) {
  const std::size_t needed = Span(1, offset, extent);
  const std::size_t held = buffer.bytes / ElementBytes(planner_.precision);
  if (buffer.fault != nullptr) {
    status_.Update(
        Error(operand.bad_buffer, "%s_buffer %s", operand.name, buffer.fault));
  } else if (needed == kOverflow) {
    status_.Update(Error(operand.short_buffer,
                         "%s_buffer holds %d elements, but the offset, sizes "
                         "and strides need more than 2^64",
                         operand.name, held));
  } else if (needed > held) {
    status_.Update(Error(operand.short_buffer,
                         "%s_buffer holds %d elements, but must hold %d: %d "
                         "after an offset of %d",
                         operand.name, held, needed, extent, offset));
  }
}

MatrixView Checker::Matrix(const Operand& operand, const MatrixArgument& matrix,
                           Layout layout, std::size_t rows, std::size_t columns,
                           Transpose op) {
  Option("the layout", layout, Layout::kRowMajor, Layout::kColMajor);
  Option("a transpose", op, Transpose::kNo, Transpose::kConjugate);
  const bool by_columns =
      (layout == Layout::kColMajor) == (op == Transpose::kNo);
  const std::size_t inner = by_columns ? rows : columns;
  const std::size_t outer = by_columns ? columns : rows;
  if (matrix.ld < inner) {
    status_.Update(
        Error(operand.bad_step,
              "%s_ld is %d, but must be at least %d, the length of a stored %s",
              operand.name, matrix.ld, inner,
              layout == Layout::kColMajor ? "column" : "row"));
  }
  Holds(operand, matrix.buffer, matrix.offset,
        Span(matrix.ld, outer - 1, inner));
  if (!status_.ok()) return {};

  // A stride that is never taken may be any number.
  MatrixView view =
      ColumnMajor(Buffer::Caller(matrix.buffer.handle), matrix.offset, inner,
                  outer, outer == 1 ? inner : matrix.ld);
  if (!by_columns) view = view.Transposed();
  return op == Transpose::kConjugate && IsComplex(planner_.precision)
             ? view.Conjugated()
             : view;
}

}  // namespace clblast::internal
