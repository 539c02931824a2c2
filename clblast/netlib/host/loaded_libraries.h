// Reads the program and its shared libraries, as they lie in memory.

#ifndef CLBLAST_NETLIB_HOST_LOADED_LIBRARIES_H_
#define CLBLAST_NETLIB_HOST_LOADED_LIBRARIES_H_

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace clblast::netlib {

struct AddressRange {
  bool Contains(const void* address) const {
    return reinterpret_cast<uintptr_t>(address) - begin < end - begin;
  }

  uintptr_t begin = 0;
  uintptr_t end = 0;
};

// A place where a library keeps the address of a function that we export too.
struct Import {
  int symbol;  // An index of kSymbols.
  void** slot;
  bool may_be_lazy;   // If so, it points into the library until the first call.
  bool is_read_only;  // Made so by the dynamic linker, once it was filled.
};

struct Library {
  bool Needs(const Library& other) const;

  std::string file;  // Empty for the program.
  std::string soname;
  std::vector<std::string> needed;
  AddressRange range;
  std::vector<Import> imports;
};

// In the order of loading. Only the last `with_imports` have their imports.
std::vector<Library> LoadedLibraries(size_t with_imports = 0);

// Null if the address is in none of them.
const Library* LibraryAt(const std::vector<Library>& libraries,
                         const void* address);

// The libraries that dlopen was called on and that brought `library` in, the
// earliest first. The dynamic linker searches each, with all that it needs.
std::vector<const Library*> RootsOf(const std::vector<Library>& libraries,
                                    const Library& library);

// How many libraries have ever been loaded.
uint64_t CountLoads();

// The slot keeps its value if the system refuses.
void Overwrite(const Import& import, void* function);

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_LOADED_LIBRARIES_H_
