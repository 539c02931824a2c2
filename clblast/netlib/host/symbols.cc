#include "clblast/netlib/host/symbols.h"

#include <algorithm>
#include <cstring>

namespace clblast::netlib {

std::optional<int> FindSymbol(const char* name) {
  // A large C++ library refers to a hundred thousand names that start so.
  if (name[0] == '_') return std::nullopt;
  const Symbol* found = std::partition_point(
      kSymbols, std::end(kSymbols),
      [&](const Symbol& symbol) { return std::strcmp(symbol.name, name) < 0; });
  if (found == std::end(kSymbols) || std::strcmp(found->name, name) != 0) {
    return std::nullopt;
  }
  return found - kSymbols;
}

}  // namespace clblast::netlib
