#include "clblast/api/describe.h"

#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "clblast/dispatch/log.h"

namespace clblast::internal {
namespace {

// `names` are those of the enumerators from `first` on.
template <typename Enum>
std::string Enumerator(Enum value, Enum first,
                       std::initializer_list<const char*> names) {
  const std::size_t index =
      static_cast<std::size_t>(value) - static_cast<std::size_t>(first);
  return index < names.size() ? names.begin()[index]
                              : absl::StrCat(static_cast<int>(value));
}

}  // namespace

std::string Describe(std::size_t size) { return absl::StrCat(size); }

std::string Describe(Scalar scalar) {
  return scalar.imag() == 0
             ? absl::StrCat(scalar.real())
             : absl::StrFormat("%g%+gi", scalar.real(), scalar.imag());
}

std::string Describe(Layout layout) {
  return Enumerator(layout, Layout::kRowMajor, {"kRowMajor", "kColMajor"});
}

std::string Describe(Transpose transpose) {
  return Enumerator(transpose, Transpose::kNo, {"kNo", "kYes", "kConjugate"});
}

std::string Describe(const MatrixArgument& matrix) {
  return absl::StrFormat("{offset %d, ld %d}", matrix.offset, matrix.ld);
}

void LogCall(const char* routine, Precision precision, const DeviceInfo& device,
             const char* names, std::initializer_list<std::string> values) {
  std::vector<std::string> arguments = absl::StrSplit(names, ' ');
  for (std::size_t i = 0; i < values.size(); ++i) {
    absl::StrAppend(&arguments[i], "=", values.begin()[i]);
  }
  Log(absl::StrFormat("%s<%s>(%s) on %s", routine, NameOf(precision),
                      absl::StrJoin(arguments, ", "), device.name));
}

}  // namespace clblast::internal
