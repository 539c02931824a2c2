#include "clblast/netlib/xerbla.h"

#include <algorithm>
#include <cctype>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "clblast/netlib/loaded_libraries.h"
#include "clblast/netlib/messages.h"

namespace {

using clblast::netlib::FindHostErrorHandler;

// What Netlib's handlers do.
[[noreturn]] void Stop(std::string_view function, int position) {
  function = function.substr(0, function.find_first_of({" \0", 2}));
  clblast::netlib::Warn("argument " + std::to_string(position) + " of " +
                        std::string(function) + " has an illegal value");
  std::exit(EXIT_FAILURE);
}

}  // namespace

// Preloaded, these hide the host's handlers, so they pass the report on.
// NOLINTBEGIN(readability-identifier-naming): the names are Netlib's.
extern "C" {

// While it is set, Netlib's handlers swap the positions of some arguments.
extern int RowMajorStrg __attribute__((weak));

void xerbla_(const char* function, const int* position, size_t length) {
  void* host = FindHostErrorHandler("xerbla_");
  if (host == nullptr) Stop({function, length}, *position);
  reinterpret_cast<decltype(&xerbla_)>(host)(function, position, length);
}

void xerbla_array_(const char* function, const int* length,
                   const int* position) {
  xerbla_(function, position, std::max(*length, 0));
}

void cblas_xerbla(int position, const char* function, const char* format, ...) {
  char details[256];
  va_list values;
  va_start(values, format);
  std::vsnprintf(details, sizeof details, format, values);
  va_end(values);
  void* host = FindHostErrorHandler("cblas_xerbla");
  if (host == nullptr) {
    std::fputs(details, stderr);
    Stop(function, position);
  }
  reinterpret_cast<decltype(&cblas_xerbla)>(host)(position, function, "%s",
                                                  details);
}

}  // extern "C"
// NOLINTEND(readability-identifier-naming)

namespace clblast::netlib {

void ReportIllegalArgument(std::string_view function, int position) {
  std::string name(function);
  if (name.back() != '_') {
    if (&RowMajorStrg != nullptr) RowMajorStrg = 0;
    cblas_xerbla(position, name.c_str(), "");
    return;
  }
  // Fortran has no layout argument, and its names are six capitals or blanks.
  --position;
  name.pop_back();
  name.resize(6, ' ');
  for (char& letter : name) letter = std::toupper(letter);
  xerbla_(name.c_str(), &position, name.size());
}

}  // namespace clblast::netlib
