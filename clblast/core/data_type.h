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
  const char* encoding;  // In kernels/common: types.cl, or blocks.cl.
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
    {"bfloat16", "Bfloat16", 1, 2, Accumulator::kFloat},
    {"E4M3", "E4M3", 1, 1, Accumulator::kFloat},
    {"E5M2", "E5M2", 1, 1, Accumulator::kFloat},
    {"int8", "Int8", 1, 1, Accumulator::kFloat},
    {"int32", "Int32", 1, 4, Accumulator::kFloat},
    {"Q4_0", "Q4_0", 32, 18, Accumulator::kFloat},
    {"Q4_1", "Q4_1", 32, 20, Accumulator::kFloat},
    {"Q5_0", "Q5_0", 32, 22, Accumulator::kFloat},
    {"Q5_1", "Q5_1", 32, 24, Accumulator::kFloat},
    {"Q8_0", "Q8_0", 32, 34, Accumulator::kFloat},
    {"Q4_K", "Q4_K", 256, 144, Accumulator::kFloat},
    {"Q5_K", "Q5_K", 256, 176, Accumulator::kFloat},
    {"Q6_K", "Q6_K", 256, 210, Accumulator::kFloat},
    {"IQ4_NL", "IQ4_NL", 32, 18, Accumulator::kFloat},
    {"MXFP4", "MXFP4", 32, 17, Accumulator::kFloat},
};

// A multiple of every block's length.
inline constexpr Index kLongestBlock = 256;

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
  constexpr double bytes_per_element() const {
    return 1.0 * bytes() / (*this)->block_length;
  }
  constexpr bool has_blocks() const { return (*this)->block_length > 1; }
  // What every element or block of an array keeps, in bytes.
  constexpr Index alignment() const { return bytes() & -bytes(); }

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
inline constexpr DataType kDouble = *DataType::Named("double");
inline constexpr DataType kBfloat16 = *DataType::Named("bfloat16");
inline constexpr DataType kInt8 = *DataType::Named("int8");
inline constexpr DataType kInt32 = *DataType::Named("int32");

template <int kRows>
inline constexpr auto kFirstTypes = [] {
  std::array<DataType, kRows> types;
  for (int row = 0; row < kRows; ++row) types[row] = DataType(row);
  return types;
}();

inline constexpr auto kDataTypes = kFirstTypes<DataType::kCount>;
// Those in which every GEMM kernel can take its operands.
inline constexpr auto kGemmTypes = kFirstTypes<kInt8.row() + 1>;
// Those of the BLAS routines, which users can tune.
inline constexpr auto kBlasTypes = kFirstTypes<kHalf.row() + 1>;

constexpr bool IsBlasType(DataType type) { return type.row() <= kHalf.row(); }

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_DATA_TYPE_H_
