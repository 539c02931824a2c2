// Matrices and vectors as strided windows on a buffer. Layouts, transposes and
// sides end where a view is made:
//
//   MatrixView a = ColumnMajor(buffer, type, offset, rows, columns, ld);
//   MatrixView corner = a.Transposed().Block(0, 0, 4, 4);

#ifndef CLBLAST_CORE_VIEW_H_
#define CLBLAST_CORE_VIEW_H_

#include <algorithm>
#include <cstdint>
#include <utility>

#include "clblast/core/data_type.h"
#include "clblast/platform/opencl.h"

namespace clblast::internal {

// Memory that a kernel can be given. Only the executor knows the handles of a
// plan's own scratch and table.
struct Buffer {
  enum class Kind : std::uint8_t { kNone, kCaller, kScratch, kTable };

  static Buffer Caller(cl_mem handle) { return {Kind::kCaller, handle}; }
  static Buffer Scratch() { return {Kind::kScratch, nullptr}; }

  Kind kind = Kind::kNone;
  cl_mem handle = nullptr;
};

// A table index that stands for "not in the table".
constexpr Index kNoTable = -1;

// Which elements of a matrix are stored, and what the others are. A triangle
// is a band with one width of zero. Kernels get this as it is.
struct Structure {
  enum Flag : Index {
    kConjugated = 1,
    kMirrored = 2,   // Unstored (i, j) is (j, i). Otherwise it is zero.
    kHermitian = 4,  // Mirroring conjugates, and the diagonal is real.
    kUnitDiagonal = 8,
  };

  // Element (i, j) lies on diagonal i - j + shift, and is stored if that is
  // between -upper and lower. Only blocks have a shift.
  Index lower = kUnbounded;
  Index upper = kUnbounded;
  Index shift = 0;
  Index flags = 0;

  bool Has(Flag flag) const { return (flags & flag) != 0; }
  bool IsGeneral() const { return lower == kUnbounded && upper == kUnbounded; }
  bool IsBanded() const { return lower != kUnbounded && upper != kUnbounded; }
  bool IsTriangular() const { return !IsGeneral() && !Has(kMirrored); }
};

// Where the elements of a matrix are. Kernels get this as it is.
struct MatrixLayout {
  Index offset = 0;
  Index rows = 0;
  Index columns = 0;
  Index row_stride = 0;
  Index column_stride = 0;
  // In packed storage, a stride changes by this (1 or -1) at each step.
  Index row_growth = 0;
  Index column_growth = 0;
  // Entry i of a batch lies i * batch_stride further on, plus the number at
  // batch_table + i in the plan's table.
  Index batch_stride = 0;
  Index batch_table = kNoTable;
  Structure structure = {};
  // The byte that offsets count from. Only block types need one: their arrays
  // may start between two multiples of a block.
  Index origin = 0;
};

struct MatrixView : MatrixLayout {
  Buffer buffer;
  DataType type;

  const MatrixLayout& layout() const { return *this; }

  bool IsColumnMajor() const { return row_stride == 1 && row_growth == 0; }

  // As BLAS has its matrices: in lines that are neighbours in memory, and
  // neither overlap nor run backwards.
  bool HasLeadingDimension() const {
    return batch_stride >= 0 && ((row_stride == 1 && column_stride >= rows) ||
                                 (column_stride == 1 && row_stride >= columns));
  }

  MatrixView Transposed() const {
    MatrixView view = *this;
    std::swap(view.row_growth, view.column_growth);
    std::swap(view.rows, view.columns);
    std::swap(view.row_stride, view.column_stride);
    std::swap(view.structure.lower, view.structure.upper);
    view.structure.shift = -structure.shift;
    return view;
  }

  MatrixView Conjugated() const {
    MatrixView view = *this;
    view.structure.flags ^= Structure::kConjugated;
    return view;
  }

  // The block at (row, column), cut off at the edges of this matrix.
  MatrixView Block(Index row, Index column, Index max_rows,
                   Index max_columns) const {
    MatrixView view = *this;
    view.offset += row * row_stride + row_growth * row * (row - 1) / 2 +
                   column * column_stride +
                   column_growth * column * (column - 1) / 2;
    view.row_stride += row_growth * row;
    view.column_stride += column_growth * column;
    view.rows = std::min(max_rows, rows - row);
    view.columns = std::min(max_columns, columns - column);
    view.structure.shift += row - column;
    return view;
  }

  // The batch from `entry` on.
  MatrixView FromEntry(Index entry) const {
    MatrixView view = *this;
    view.offset += entry * batch_stride;
    if (batch_table != kNoTable) view.batch_table += entry;
    return view;
  }
};

// Where the elements of a vector are. Kernels get this as it is.
struct VectorLayout {
  Index offset = 0;
  Index size = 0;
  Index stride = 1;
  Index batch_table = kNoTable;  // As in MatrixLayout.
  Index conjugated = 0;
};

struct VectorView : VectorLayout {
  Buffer buffer;
  DataType type;

  const VectorLayout& layout() const { return *this; }

  VectorView Conjugated() const {
    VectorView view = *this;
    view.conjugated ^= 1;
    return view;
  }

  // The elements from `first` on, cut off at the end of this vector.
  VectorView Slice(Index first, Index max_size) const {
    VectorView view = *this;
    view.offset += first * stride;
    view.size = std::min(max_size, size - first);
    return view;
  }
};

inline MatrixView ColumnMajor(Buffer buffer, DataType type, Index offset,
                              Index rows, Index columns, Index ld) {
  // Braces would make GCC clear it all first, which shows in a small call.
  MatrixView view;
  view.offset = offset;
  view.rows = rows;
  view.columns = columns;
  view.row_stride = 1;
  view.column_stride = ld;
  view.buffer = buffer;
  view.type = type;
  return view;
}

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_VIEW_H_
