// Where the elements of each kind of operand lie, written from the definitions
// and independently of the library's views.

#ifndef CLBLAST_TESTING_HARNESS_STORAGE_H_
#define CLBLAST_TESTING_HARNESS_STORAGE_H_

#include <cstddef>
#include <optional>
#include <vector>

#include "clblast.h"

namespace clblast::testing {

struct Element {
  size_t position;  // After the operand's offset.
  bool is_diagonal = false;
};

struct Storage {
  size_t step = 0;  // The leading dimension or the increment; 0 if it has none.
  size_t min_step = 0;  // The least that is legal.
  size_t extent = 0;    // What the buffer must hold after the offset.
  std::vector<Element> elements;
};

// The part of a square matrix that a routine uses.
struct Part {
  Triangle triangle;
  Diagonal diagonal = Diagonal::kNonUnit;
};

Storage VectorStorage(size_t size, size_t increment);
Storage ArrayStorage(size_t size);
// The leading dimension is the least multiple of `alignment`, plus `padding`.
Storage DenseStorage(Layout layout, size_t rows, size_t columns,
                     size_t alignment, size_t padding,
                     std::optional<Part> part = std::nullopt);
Storage BandStorage(Layout layout, size_t rows, size_t columns, size_t lower,
                    size_t upper, size_t padding,
                    Diagonal diagonal = Diagonal::kNonUnit);
Storage PackedStorage(Layout layout, size_t n, Part part);

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_STORAGE_H_
