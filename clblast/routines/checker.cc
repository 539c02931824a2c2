#include "clblast/routines/checker.h"

#include <algorithm>
#include <limits>
#include <vector>

namespace clblast::internal {
namespace {

constexpr std::size_t kOverflow = std::numeric_limits<std::size_t>::max();
constexpr std::uint64_t kMaxSize = std::uint64_t{1} << 48;
constexpr std::uint64_t kMaxOverlappingLines = std::uint64_t{1} << 32;

}  // namespace

std::size_t Span(std::size_t step, std::size_t count, std::size_t rest) {
  const bool overflows = count != 0 && step > (kOverflow - rest) / count;
  return overflows ? kOverflow : step * count + rest;
}

MatrixView Symmetric(MatrixView triangle) {
  triangle.structure.flags |= Structure::kMirrored;
  return triangle;
}

MatrixView Hermitian(MatrixView triangle) {
  triangle.structure.flags |= Structure::kMirrored | Structure::kHermitian;
  return triangle;
}

void Checker::Sizes(std::initializer_list<Size> sizes) {
  for (const Size& size : sizes) {
    if (size.value == 0) {
      status_.Update(Error(StatusCode::kInvalidDimension,
                           "%s is 0, but must be positive", size.name));
    } else if (size.value > kMaxSize) {
      oversize_.Update(Error(StatusCode::kInvalidDimension,
                             "%s is %d, but must be at most 2^48", size.name,
                             size.value));
    }
  }
}

void Checker::AtMost(std::uint64_t limit, std::initializer_list<Size> sizes) {
  for (const Size& size : sizes) {
    if (size.value <= limit) continue;
    status_.Update(Error(StatusCode::kInvalidDimension,
                         "%s is %d, but must be at most %d", size.name,
                         size.value, limit));
  }
}

void Checker::BatchCount(std::size_t count) {
  if (count > 0) return;
  status_.Update(Error(StatusCode::kInvalidBatchCount,
                       "batch_count is 0, but must be positive"));
}

template <typename Enum>
void Checker::Option(const char* name, Enum value, Enum first, Enum last) {
  if (value >= first && value <= last) return;
  status_.Update(Error(StatusCode::kInvalidValue,
                       "%s is %d, but must be from %d to %d", name,
                       static_cast<int>(value), static_cast<int>(first),
                       static_cast<int>(last)));
}

bool Checker::IsLeft(Side side) {
  Option("side", side, Side::kLeft, Side::kRight);
  return side == Side::kLeft;
}

bool Checker::IsTransposed(Transpose op) {
  Option("a transpose", op, Transpose::kNo, Transpose::kConjugate);
  return op != Transpose::kNo;
}

bool Checker::Flips(KernelMode mode) {
  Option("kernel_mode", mode, KernelMode::kCrossCorrelation,
         KernelMode::kConvolution);
  return mode == KernelMode::kConvolution;
}

bool Checker::IsColumnMajor(Layout layout) {
  Option("layout", layout, Layout::kRowMajor, Layout::kColMajor);
  return layout == Layout::kColMajor;
}

bool Checker::IsLower(Triangle triangle) {
  Option("triangle", triangle, Triangle::kUpper, Triangle::kLower);
  return triangle == Triangle::kLower;
}

Checker::Lines Checker::LinesOf(Layout layout, std::size_t rows,
                                std::size_t columns, Transpose op) {
  const bool is_column_major = IsColumnMajor(layout);
  return is_column_major != IsTransposed(op) ? Lines{rows, columns, true}
                                             : Lines{columns, rows, false};
}

void Checker::LeadingDimension(const Operand& operand, std::size_t ld,
                               std::size_t least) {
  if (ld >= least) return;
  status_.Update(Error(operand.bad_step, "%s_ld is %d, but must be at least %d",
                       operand.name, ld, least));
}

void Checker::Increment(const Operand& operand, std::size_t inc) {
  if (inc > 0) return;
  status_.Update(Error(operand.bad_step, "%s_inc is 0, but must be positive",
                       operand.name));
}

void Checker::Holds(const Operand& operand, const BufferArgument& buffer,
                    std::size_t offset, std::size_t extent,
                    std::size_t unit_bytes) {
  const std::size_t needed = Span(1, offset, extent);
  const std::size_t held = buffer.bytes / unit_bytes;
  if (buffer.fault != nullptr) {
    status_.Update(
        Error(operand.bad_buffer, "%s_buffer %s", operand.name, buffer.fault));
  } else if (needed == kOverflow) {
    status_.Update(Error(operand.short_buffer,
                         "%s_buffer holds %d elements, but the offset, sizes "
                         "and strides need more than 2^%d",
                         operand.name, held,
                         std::numeric_limits<std::size_t>::digits));
  } else if (needed > held) {
    status_.Update(Error(operand.short_buffer,
                         "%s_buffer holds %d elements, but must hold %d: %d "
                         "after an offset of %d",
                         operand.name, held, needed, extent, offset));
  }
}

void Checker::Holds(const Operand& operand, const BufferArgument& buffer,
                    std::size_t offset, std::size_t extent) {
  Holds(operand, buffer, offset, extent, buffer.type.bytes());
}

MatrixView Checker::ViewOf(const MatrixArgument& matrix, const Lines& lines,
                           Transpose op) const {
  // A stride that is never taken may be any number.
  MatrixView view =
      ok() ? ColumnMajor(Buffer::Caller(matrix.buffer.handle),
                         matrix.buffer.type, matrix.offset, lines.length,
                         lines.count,
                         lines.count == 1 ? lines.length : matrix.ld)
           : MatrixView();
  if (!lines.are_columns) view = view.Transposed();
  if (op == Transpose::kConjugate) view = view.Conjugated();
  return view;
}

std::size_t Checker::LargestOffset(const Operand& operand,
                                   const BatchedArgument& batch,
                                   std::size_t count) {
  if (batch.offsets == nullptr) {
    status_.Update(
        Error(StatusCode::kInvalidValue, "%s_offsets is null", operand.name));
  } else if (count > kMaxSize) {
    status_.Update(Error(StatusCode::kInvalidBatchCount,
                         "batch_count is %d, but must be at most 2^48", count));
  }
  return status_.ok() ? *std::max_element(batch.offsets, batch.offsets + count)
                      : 0;
}

Index Checker::OffsetTable(const BatchedArgument& batch, std::size_t count) {
  return ok() ? planner_.plan.AddToTable({batch.offsets, count}) : kNoTable;
}

MatrixView Checker::Matrix(const Operand& operand, const MatrixArgument& matrix,
                           Layout layout, std::size_t rows, std::size_t columns,
                           Transpose op) {
  return Matrices(
      operand,
      StridedMatrixArgument{matrix.buffer, matrix.offset, matrix.ld, 0}, 1,
      layout, rows, columns, op);
}

MatrixView Checker::Matrices(const Operand& operand,
                             const StridedMatrixArgument& matrices,
                             std::size_t count, Layout layout, std::size_t rows,
                             std::size_t columns, Transpose op) {
  const Lines lines = LinesOf(layout, rows, columns, op);
  LeadingDimension(operand, matrices.ld, lines.length);
  const bool is_empty = rows == 0 || columns == 0 || count == 0;
  if (!is_empty) {
    Holds(operand, matrices.buffer, matrices.offset,
          Span(matrices.stride, count - 1,
               Span(matrices.ld, lines.count - 1, lines.length)));
  }
  // With one return, the view is built in its place.
  MatrixView view =
      is_empty && ok()
          ? PlaceholderMatrix(matrices.buffer.type, rows, columns)
          : ViewOf({matrices.buffer, matrices.offset, matrices.ld}, lines, op);
  if (!is_empty && count > 1) view.batch_stride = matrices.stride;
  return view;
}

MatrixView Checker::Matrices(const Operand& operand,
                             const BatchedArgument& matrices, std::size_t count,
                             Layout layout, std::size_t rows,
                             std::size_t columns, Transpose op) {
  const Lines lines = LinesOf(layout, rows, columns, op);
  if (operand.bad_step == kC.bad_step) {
    LeadingDimension(operand, matrices.step, lines.length);
  }
  Holds(operand, matrices.buffer, LargestOffset(operand, matrices, count),
        Span(matrices.step, lines.count - 1, lines.length));
  // No buffer bounds the number of lines that overlap, and the plan grows with
  // it.
  if (matrices.step < lines.length) {
    AtMost(kMaxOverlappingLines,
           {{"a side of a matrix whose lines overlap", lines.count}});
  }
  MatrixView view = ViewOf({matrices.buffer, 0, matrices.step}, lines, op);
  view.batch_table = OffsetTable(matrices, count);
  return view;
}

// Column j of a band starts at row j - upper: it is a dense matrix whose
// columns are one less than the leading dimension apart.
MatrixView Checker::Banded(const MatrixArgument& a, Layout layout,
                           std::size_t rows, std::size_t columns,
                           std::size_t lower, std::size_t upper) {
  const Lines lines = LinesOf(layout, rows, columns, Transpose::kNo);
  const std::size_t width = Span(1, lower, Span(1, upper, 1));
  LeadingDimension(kA, a.ld, width);
  Holds(kA, a.buffer, a.offset, Span(a.ld, lines.count - 1, width));
  if (!ok()) return {};
  MatrixView view = ViewOf(
      {a.buffer, a.offset + (lines.are_columns ? upper : lower), a.ld - 1},
      lines, Transpose::kNo);
  view.structure.lower = lower;
  view.structure.upper = upper;
  return view;
}

MatrixView Checker::DenseTriangle(const Operand& operand,
                                  const MatrixArgument& matrix, Layout layout,
                                  Triangle triangle, std::size_t n) {
  const bool is_lower = IsLower(triangle);
  MatrixView view = Matrix(operand, matrix, layout, n, n);
  (is_lower ? view.structure.upper : view.structure.lower) = 0;
  return view;
}

MatrixView Checker::BandedTriangle(const MatrixArgument& a, Layout layout,
                                   Triangle triangle, std::size_t n,
                                   std::size_t k) {
  return IsLower(triangle) ? Banded(a, layout, n, n, k, 0)
                           : Banded(a, layout, n, n, 0, k);
}

MatrixView Checker::PackedTriangle(const ArrayArgument& ap, Layout layout,
                                   Triangle triangle, std::size_t n) {
  const bool is_column_major = IsColumnMajor(layout);
  const bool lines_shrink = IsLower(triangle) == is_column_major;
  Holds(kA.Named("ap"), ap.buffer, ap.offset,
        n % 2 == 0 ? Span(n / 2, n + 1) : Span(n, n / 2 + 1));
  MatrixView view = ViewOf({ap.buffer, ap.offset, lines_shrink ? n - 1 : 1},
                           {n, n, true}, Transpose::kNo);
  view.column_growth = lines_shrink ? -1 : 1;
  (lines_shrink ? view.structure.upper : view.structure.lower) = 0;
  return is_column_major ? view : view.Transposed();
}

MatrixView Checker::Apply(Transpose op, const MatrixView& matrix) {
  if (!IsTransposed(op)) return matrix;
  return op == Transpose::kConjugate ? matrix.Transposed().Conjugated()
                                     : matrix.Transposed();
}

MatrixView Checker::Apply(Transpose op, Diagonal diagonal,
                          MatrixView triangle) {
  Option("diagonal", diagonal, Diagonal::kNonUnit, Diagonal::kUnit);
  if (diagonal == Diagonal::kUnit) {
    triangle.structure.flags |= Structure::kUnitDiagonal;
  }
  return Apply(op, triangle);
}

VectorView Checker::Vector(const Operand& operand, const VectorArgument& vector,
                           std::size_t size) {
  Increment(operand, vector.inc);
  Holds(operand, vector.buffer, vector.offset, Span(vector.inc, size - 1, 1));
  const VectorLayout layout = {static_cast<Index>(vector.offset),
                               static_cast<Index>(size),
                               static_cast<Index>(size == 1 ? 1 : vector.inc)};
  return {layout, Buffer::Caller(vector.buffer.handle), vector.buffer.type};
}

VectorView Checker::Vectors(const Operand& operand,
                            const BatchedArgument& vectors, std::size_t count,
                            std::size_t size) {
  VectorView view = Vector(
      operand,
      {vectors.buffer, LargestOffset(operand, vectors, count), vectors.step},
      size);
  view.offset = 0;
  view.batch_table = OffsetTable(vectors, count);
  return view;
}

VectorView Checker::Array(const Operand& operand, const ArrayArgument& array,
                          std::size_t size) {
  return Vector(operand, {array.buffer, array.offset, 1}, size);
}

MatrixView Checker::Columns(const Operand& operand,
                            const StridedVectorArgument& vectors,
                            std::size_t count, std::size_t size) {
  Increment(operand, vectors.inc);
  const bool is_dense = vectors.inc == 1;
  return Matrices(
      operand,
      StridedMatrixArgument{vectors.buffer, vectors.offset,
                            is_dense ? size : vectors.inc, vectors.stride},
      count, is_dense ? Layout::kColMajor : Layout::kRowMajor, size, 1);
}

void Checker::Apart(const Operand& operand, const MatrixView& batch,
                    std::size_t count) {
  if (!ok() || count < 2 || batch.rows == 0 || batch.columns == 0) return;
  const MatrixView lines = batch.IsColumnMajor() ? batch : batch.Transposed();
  const Index stride = batch.batch_stride,
              extent = (lines.columns - 1) * lines.column_stride + lines.rows;
  const Index side_by_side =
      static_cast<Index>(count - 1) * stride + lines.rows;
  if (stride >= extent ||
      (stride >= lines.rows && side_by_side <= lines.column_stride)) {
    return;
  }
  status_.Update(Error(
      StatusCode::kInvalidDimension,
      "%s_stride is %d, but must be at least %d, or the entries would overlap",
      operand.name, stride, extent));
}

VectorView Checker::Result(const char* name, const ArrayArgument& result,
                           std::size_t unit_bytes, std::size_t bytes) {
  // The last unit need not be whole.
  BufferArgument buffer = result.buffer;
  buffer.bytes += unit_bytes - bytes;
  Holds(kScalar.Named(name), buffer, result.offset, 1, unit_bytes);
  return {{static_cast<Index>(result.offset), 1},
          Buffer::Caller(buffer.handle),
          buffer.type};
}

Factor Checker::Factors(const char* name, const ScalarArray& scalars,
                        DataType type, std::size_t count) {
  if (scalars.values == nullptr) {
    status_.Update(Error(StatusCode::kInvalidValue, "%s is null", name));
  }
  if (!ok()) return Scalar();
  std::vector<Scalar> values(count);
  for (std::size_t i = 0; i < count; ++i) {
    values[i] = scalars.read(scalars.values, i);
  }
  return Factor::InTable(planner_.plan.AddToTable(values, type));
}

}  // namespace clblast::internal
