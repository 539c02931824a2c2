#include "clblast/netlib/host/loaded_libraries.h"

#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>

#include <algorithm>
#include <string_view>

#include "clblast/netlib/host/symbols.h"

namespace clblast::netlib {
namespace {

// NOLINTBEGIN(performance-no-int-to-ptr): ELF has addresses as numbers.

uintptr_t PageOf(uintptr_t address) {
  return address & ~(getauxval(AT_PAGESZ) - 1);
}

// The tables with which the dynamic linker links one library.
class Image {
 public:
  explicit Image(const dl_phdr_info& info) : info_(info) {
    for (int i = 0; i < info.dlpi_phnum; ++i) {
      const Elf64_Phdr& segment = info.dlpi_phdr[i];
      const auto [begin, end] = RangeOf(segment);
      if (segment.p_type == PT_LOAD) {
        range_ = {range_.end == 0 ? begin : range_.begin, end};
      } else if (segment.p_type == PT_GNU_RELRO) {
        read_only_ = {PageOf(begin), PageOf(end)};
      } else if (segment.p_type == PT_DYNAMIC) {
        dynamic_ = reinterpret_cast<const Elf64_Dyn*>(begin);
      }
    }
  }

  Library Describe() const {
    Library library = {info_.dlpi_name, "", {}, range_, {}};
    const char* strings = Table<char>(DT_STRTAB);
    for (const Elf64_Dyn* at = dynamic_; at->d_tag != DT_NULL; ++at) {
      if (at->d_tag == DT_SONAME) library.soname = strings + at->d_un.d_val;
      if (at->d_tag == DT_NEEDED) {
        library.needed.emplace_back(strings + at->d_un.d_val);
      }
    }
    return library;
  }

  std::vector<Import> Imports() const {
    std::vector<Import> imports;
    const char* strings = Table<char>(DT_STRTAB);
    const auto* symbols = Table<Elf64_Sym>(DT_SYMTAB);
    const auto read = [&](int table, int bytes, size_t first) {
      const auto* relocations = Table<Elf64_Rela>(table);
      const size_t count = Value(bytes) / sizeof(Elf64_Rela);
      for (size_t i = first; i < count; ++i) {
        const Elf64_Sym& named = symbols[ELF64_R_SYM(relocations[i].r_info)];
        const std::optional<int> symbol = FindSymbol(strings + named.st_name);
        auto* slot =
            reinterpret_cast<void**>(info_.dlpi_addr + relocations[i].r_offset);
        if (!symbol || !IsData(slot)) continue;
        imports.push_back(
            {*symbol, slot, table == DT_JMPREL, read_only_.Contains(slot)});
      }
    };
    // Most relocations name no symbol, and those come first.
    read(DT_RELA, DT_RELASZ, Value(DT_RELACOUNT));
    read(DT_JMPREL, DT_PLTRELSZ, 0);
    return imports;
  }

 private:
  static constexpr Elf64_Dyn kNoEntries = {};

  AddressRange RangeOf(const Elf64_Phdr& segment) const {
    const uintptr_t begin = info_.dlpi_addr + segment.p_vaddr;
    return {begin, begin + segment.p_memsz};
  }

  bool IsData(const void* address) const {
    return std::any_of(info_.dlpi_phdr, info_.dlpi_phdr + info_.dlpi_phnum,
                       [&](const Elf64_Phdr& segment) {
                         return segment.p_type == PT_LOAD &&
                                (segment.p_flags & PF_W) != 0 &&
                                RangeOf(segment).Contains(address);
                       });
  }

  // 0 if there is no such entry.
  uintptr_t Value(int tag) const {
    const Elf64_Dyn* at = dynamic_;
    while (at->d_tag != tag && at->d_tag != DT_NULL) ++at;
    return at->d_tag == tag ? at->d_un.d_val : 0;
  }

  // The dynamic linker makes these addresses absolute where it can write.
  template <typename T>
  const T* Table(int tag) const {
    const auto* table = reinterpret_cast<const T*>(Value(tag));
    if (range_.Contains(table)) return table;
    return reinterpret_cast<const T*>(info_.dlpi_addr + Value(tag));
  }

  const dl_phdr_info& info_;
  const Elf64_Dyn* dynamic_ = &kNoEntries;
  AddressRange range_;
  AddressRange read_only_;
};

// No library is unloaded meanwhile. `visit` returns whether to go on.
template <typename Visit>
void ForEachLibrary(Visit visit) {
  dl_iterate_phdr(
      [](dl_phdr_info* info, size_t /*size*/, void* function) {
        return (*static_cast<Visit*>(function))(*info) ? 0 : 1;
      },
      &visit);
}

}  // namespace

bool Library::Needs(const Library& other) const {
  const std::string_view path = other.file;
  const std::string_view last_part = path.substr(path.rfind('/') + 1);
  return std::any_of(needed.begin(), needed.end(), [&](const auto& name) {
    return name == other.soname || name == last_part || name == path;
  });
}

std::vector<Library> LoadedLibraries(size_t with_imports) {
  std::vector<Library> libraries;
  size_t count = 0;
  ForEachLibrary([&](const dl_phdr_info& info) {
    if (count == 0) ForEachLibrary([&](const auto&) { return ++count > 0; });
    const Image image(info);
    libraries.push_back(image.Describe());
    if (count - libraries.size() < with_imports) {
      libraries.back().imports = image.Imports();
    }
    return true;
  });
  return libraries;
}

const Library* LibraryAt(const std::vector<Library>& libraries,
                         const void* address) {
  for (const Library& library : libraries) {
    if (library.range.Contains(address)) return &library;
  }
  return nullptr;
}

std::vector<const Library*> RootsOf(const std::vector<Library>& libraries,
                                    const Library& library) {
  std::vector<const Library*> users = {&library};
  std::vector<const Library*> roots;
  for (size_t i = 0; i < users.size(); ++i) {
    // A library that another one brought in comes after it.
    bool is_root = true;
    for (const Library& other : libraries) {
      if (!other.Needs(*users[i])) continue;
      is_root &= &other >= users[i];
      if (std::count(users.begin(), users.end(), &other) == 0) {
        users.push_back(&other);
      }
    }
    if (is_root) roots.push_back(users[i]);
  }
  std::sort(roots.begin(), roots.end());
  return roots;
}

uint64_t CountLoads() {
  uint64_t loads = 0;
  ForEachLibrary([&](const dl_phdr_info& info) {
    loads = info.dlpi_adds;
    return false;
  });
  return loads;
}

void Overwrite(const Import& import, void* function) {
  void* page =
      reinterpret_cast<void*>(PageOf(reinterpret_cast<uintptr_t>(import.slot)));
  if (import.is_read_only && mprotect(page, 1, PROT_READ | PROT_WRITE) != 0) {
    return;
  }
  *import.slot = function;
  if (import.is_read_only) mprotect(page, 1, PROT_READ);
}

// NOLINTEND(performance-no-int-to-ptr)

}  // namespace clblast::netlib
