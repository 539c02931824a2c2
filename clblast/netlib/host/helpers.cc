#include "clblast/netlib/host/helpers.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <string_view>

#include "clblast/netlib/host/lookup.h"
#include "clblast/netlib/host/resolve.h"
#include "clblast/netlib/letters.h"
#include "clblast/netlib/messages.h"

// While it is set, Netlib's handlers swap the positions of some arguments.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int RowMajorStrg __attribute__((weak));

namespace clblast::netlib {
namespace {

// What Netlib's handlers do.
[[noreturn]] void Stop(std::string_view function, int position) {
  function = function.substr(0, function.find_first_of({" \0", 2}));
  Warn("argument " + std::to_string(position) + " of " + std::string(function) +
       " has an illegal value");
  std::exit(EXIT_FAILURE);
}

void Xerbla(const char* function, const int* position, size_t length) {
  Stop({function, length}, *position);
}

void CblasXerbla(int position, const char* function, const char* format, ...) {
  va_list values;
  va_start(values, format);
  std::vfprintf(stderr, format, values);
  va_end(values);
  Stop(function, position);
}

// The program's own, else the caller's host's, else ours.
template <typename Handler>
Handler* FindHandler(const char* name, Handler* ours,
                     const void* return_address) {
  void* handler = FirstGlobal(name);
  const std::optional<int> symbol = FindSymbol(name);
  if (symbol && (handler == nullptr || IsOurs(LoadedLibraries(), handler))) {
    handler = Resolve(ExportedBinding(*symbol), return_address).host;
  }
  return handler == nullptr ? ours : reinterpret_cast<Handler*>(handler);
}

void XerblaArray(const char* function, const int* length, const int* position) {
  FindHandler("xerbla_", Xerbla, __builtin_return_address(0))(
      function, position, std::max(*length, 0));
}

int Lsame(const char* a, const char* b) { return Capital(*a) == Capital(*b); }

}  // namespace

void* OwnHelper(const Symbol& symbol) {
  const std::string_view name = symbol.name;
  if (name == "lsame_") return reinterpret_cast<void*>(Lsame);
  if (name == "xerbla_") return reinterpret_cast<void*>(Xerbla);
  if (name == "xerbla_array_") return reinterpret_cast<void*>(XerblaArray);
  return reinterpret_cast<void*>(CblasXerbla);
}

void ReportIllegalArgument(const Symbol& symbol, int position,
                           const void* return_address) {
  if (!symbol.is_fortran) {
    if (&RowMajorStrg != nullptr) RowMajorStrg = 0;
    FindHandler("cblas_xerbla", CblasXerbla, return_address)(position,
                                                             symbol.name, "");
    return;
  }
  // Fortran has no layout argument. Its names are in capitals, without the
  // underscore, and have blanks up to the sixth place.
  --position;
  char name[16] = "      ";
  std::transform(symbol.name, std::strrchr(symbol.name, '_'), name, Capital);
  FindHandler("xerbla_", Xerbla, return_address)(name, &position,
                                                 std::strlen(name));
}

}  // namespace clblast::netlib
