// The types of the numbers in buffers. Each view has one:
//
//   const Index bytes = view.type.BytesOf(view.rows * view.columns);

#ifndef CLBLAST_CORE_DATA_TYPE_H_
#define CLBLAST_CORE_DATA_TYPE_H_

#include <array>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>

#include "clblast/core/integers.h"

namespace clblast::internal {

// What kernels compute in. These are also the first rows of the table.
enum class Accumulator { kFloat, kDouble, kComplexFloat, kComplexDouble };

struct DataTypeRow {
  const char* name;
  const char* encoding;  // Its load and store in kernels/common/types.cl.
  Index block_length;    // The elements that are stored together.
  Index block_bytes;
  Accumulator accumulator;
};

inline constexpr DataTypeRow kDataTypeTable[] = {
    {"single", "Plain", 1, 4, Accumulator::kFloat},
    {"double", "Plain", 1, 8, Accumulator::kDouble},
    {"complex single", "Plain", 1, 8, Accumulator::kComplexFloat},
    {"complex double", "Plain", 1, 16, Accumulator::kComplexDouble},
    {"half", "Half", 1, 2, Accumulator::kFloat},
};

class DataType {
 public:
  static constexpr int kCount = std::size(kDataTypeTable);

  constexpr DataType() = default;
  constexpr explicit DataType(int row) : row_(row) {}

  static constexpr std::optional<DataType> Named(std::string_view name) {
    for (int row = 0; row < kCount; ++row) {
      if (name == kDataTypeTable[row].name) return DataType(row);
    }
    return std::nullopt;
  }

  constexpr int row() const { return row_; }
  constexpr const DataTypeRow* operator->() const {
    return &kDataTypeTable[row_];
  }

  // Of a whole number of blocks.
  constexpr Index BytesOf(Index elements) const {
    return elements / (*this)->block_length * (*this)->block_bytes;
  }
  constexpr Index bytes() const { return (*this)->block_bytes; }

  // The rest is about the accumulator, whose numbers kernels call values.
  constexpr DataType accumulator() const {
    return DataType(static_cast<int>((*this)->accumulator));
  }
  constexpr bool is_converted() const { return *this != accumulator(); }
  constexpr bool is_complex() const {
    return (*this)->accumulator >= Accumulator::kComplexFloat;
  }
  constexpr Index parts() const { return is_complex() ? 2 : 1; }
  constexpr Index value_bytes() const { return accumulator().bytes(); }
  constexpr bool is_double() const { return value_bytes() == 8 * parts(); }

  constexpr bool operator==(DataType other) const { return row_ == other.row_; }
  constexpr bool operator!=(DataType other) const { return row_ != other.row_; }

 private:
  std::uint8_t row_ = 0;
};

inline constexpr DataType kHalf = *DataType::Named("half");
inline constexpr DataType kSingle = *DataType::Named("single");

inline constexpr auto kDataTypes = [] {
  std::array<DataType, DataType::kCount> types;
  for (int row = 0; row < DataType::kCount; ++row) types[row] = DataType(row);
  return types;
}();

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_DATA_TYPE_H_
