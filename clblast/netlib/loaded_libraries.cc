#include "clblast/netlib/loaded_libraries.h"

#include <dlfcn.h>
#include <link.h>

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace clblast::netlib {
namespace {

const void* LibraryOf(const void* address) {
  Dl_info info = {};
  dladdr(address, &info);
  return info.dli_fbase;
}

const void* ThisLibrary() {
  return LibraryOf(reinterpret_cast<const void*>(&ThisLibrary));
}

// Looks in a library and in those that it needs, but not in `excluded`. One
// that has the function stays open.
void* FindIn(const char* file, int flags, const char* name,
             const void* excluded) {
  void* library = dlopen(file, RTLD_LAZY | RTLD_LOCAL | flags);
  if (library == nullptr) return nullptr;
  void* function = dlsym(library, name);
  if (function != nullptr && LibraryOf(function) != excluded) return function;
  dlclose(library);
  return nullptr;
}

// Looks in the first `count` libraries, in the order in which they came.
void* FindInLoaded(size_t count, const char* name, const void* excluded) {
  std::vector<std::string> files;
  dl_iterate_phdr(
      [](dl_phdr_info* library, size_t /*size*/, void* list) {
        static_cast<decltype(files)*>(list)->emplace_back(library->dlpi_name);
        return 0;
      },
      &files);
  // The first is the program.
  for (size_t i = 1; i < std::min(count, files.size()); ++i) {
    if (void* found = FindIn(files[i].c_str(), RTLD_NOLOAD, name, excluded)) {
      return found;
    }
  }
  return nullptr;
}

}  // namespace

void* FindHostFunction(const char* name) {
  if (void* next = dlsym(RTLD_NEXT, name)) return next;
  // Plug-ins load their BLAS outside the search order. It may be a link to us.
  return FindIn("libblas.so.3", RTLD_NODELETE, name, ThisLibrary());
}

void* FindHostErrorHandler(const char* name) {
  if (void* next = dlsym(RTLD_NEXT, name)) return next;
  void* loaded = FindInLoaded(SIZE_MAX, name, ThisLibrary());
  return loaded != nullptr ? loaded : FindHostFunction(name);
}

size_t CountLoadedLibraries() {
  size_t count = 0;
  for (link_map* map = _r_debug.r_map; map != nullptr; map = map->l_next) {
    ++count;
  }
  return count;
}

bool HasOpenClDriverAmongFirst(size_t count) {
  // Every driver exports this, and so does the loader.
  const char* name = "clGetExtensionFunctionAddress";
  const void* loader = LibraryOf(dlsym(RTLD_DEFAULT, name));
  return FindInLoaded(count, name, loader) != nullptr;
}

}  // namespace clblast::netlib
