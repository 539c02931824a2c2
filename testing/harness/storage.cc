#include "testing/harness/storage.h"

#include "clblast/core/integers.h"

namespace clblast::testing {
namespace {

bool IsUsed(const std::optional<Part>& part, size_t i, size_t j) {
  if (!part) return true;
  if (i == j) return part->diagonal == Diagonal::kNonUnit;
  return (i > j) == (part->triangle == Triangle::kLower);
}

}  // namespace

Storage VectorStorage(size_t size, size_t increment) {
  Storage storage = {increment, 1, increment * (size - 1) + 1, {}};
  for (size_t i = 0; i < size; ++i) storage.elements.push_back({i * increment});
  return storage;
}

Storage ArrayStorage(size_t size) {
  return {0, 0, size, VectorStorage(size, 1).elements};
}

Storage DenseStorage(Layout layout, size_t rows, size_t columns,
                     size_t alignment, size_t padding,
                     std::optional<Part> part) {
  const bool by_columns = layout == Layout::kColMajor;
  const size_t inner = by_columns ? rows : columns;
  const size_t outer = by_columns ? columns : rows;
  const size_t ld = internal::RoundUp(inner, alignment) + padding;
  Storage storage = {ld, inner, ld * (outer - 1) + inner, {}};
  for (size_t j = 0; j < columns; ++j) {
    for (size_t i = 0; i < rows; ++i) {
      if (IsUsed(part, i, j)) {
        storage.elements.push_back(
            {by_columns ? i + j * ld : j + i * ld, i == j});
      }
    }
  }
  return storage;
}

Storage BandStorage(Layout layout, size_t rows, size_t columns, size_t lower,
                    size_t upper, size_t padding, Diagonal diagonal) {
  const bool by_columns = layout == Layout::kColMajor;
  const size_t width = lower + upper + 1;
  const size_t ld = width + padding;
  Storage storage = {
      ld, width, ld * ((by_columns ? columns : rows) - 1) + width, {}};
  for (size_t j = 0; j < columns; ++j) {
    for (size_t i = j > upper ? j - upper : 0; i < rows && i <= j + lower;
         ++i) {
      if (i == j && diagonal == Diagonal::kUnit) continue;
      storage.elements.push_back(
          {by_columns ? upper + i - j + j * ld : lower + j - i + i * ld,
           i == j});
    }
  }
  return storage;
}

Storage PackedStorage(Layout layout, size_t n, Part part) {
  Storage storage;
  for (size_t outer = 0; outer < n; ++outer) {
    for (size_t inner = 0; inner < n; ++inner) {
      const size_t i = layout == Layout::kColMajor ? inner : outer;
      const size_t j = layout == Layout::kColMajor ? outer : inner;
      if (IsUsed(part, i, j)) {
        storage.elements.push_back({storage.extent, i == j});
      }
      if (IsUsed(Part{part.triangle}, i, j)) ++storage.extent;
    }
  }
  return storage;
}

}  // namespace clblast::testing
