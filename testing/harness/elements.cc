#include "testing/harness/elements.h"

#include <cstring>

namespace clblast::testing {
namespace {

Complex Widen(half value) { return HalfToFloat(value); }
template <typename T>
Complex Widen(T value) {
  return Complex(value);
}

}  // namespace

void Encode(Precision precision, Complex value, Bytes& bytes, size_t index) {
  WithType(precision, [&](auto element) {
    element = Convert<decltype(element)>(value);
    std::memcpy(&bytes[index * sizeof element], &element, sizeof element);
  });
}

Complex Decode(Precision precision, const Bytes& bytes, size_t index) {
  return WithType(precision, [&](auto element) {
    std::memcpy(&element, &bytes[index * sizeof element], sizeof element);
    return Widen(element);
  });
}

Complex Round(Precision precision, Complex value) {
  return WithType(precision, [&](auto zero) {
    return Widen(Convert<decltype(zero)>(value));
  });
}

double SumRoundoff(Precision precision) {
  return IsDouble(precision) ? 0x1p-53 : 0x1p-24;
}

double StorageRoundoff(Precision precision) {
  return precision == Precision::kHalf ? 0x1p-11 : SumRoundoff(precision);
}

char LetterOf(Precision precision) {
  if (precision == Precision::kHalf) return 'H';
  return (IsComplex(precision) ? "CZ" : "SD")[IsDouble(precision) ? 1 : 0];
}

}  // namespace clblast::testing
