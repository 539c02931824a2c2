#include "testing/fuzz/fuzz_target.h"

#include <cstdlib>
#include <fstream>
#include <iostream>

namespace clblast::testing {

namespace fs = std::filesystem;

const fs::path& FuzzFolder() {
  static const auto* const folder = [] {
    std::string name = fs::temp_directory_path() / "clblast-fuzz-XXXXXX";
    Require(mkdtemp(name.data()) != nullptr, "a folder can be made");
    std::atexit([] { fs::remove_all(FuzzFolder()); });
    return new fs::path(name);
  }();
  return *folder;
}

void Plant(const fs::path& path, const std::string& contents) {
  fs::remove(path);
  std::ofstream(path, std::ios::binary) << contents;
  fs::permissions(path, fs::perms::owner_read | fs::perms::owner_write);
}

void Require(bool holds, const char* claim) {
  if (holds) return;
  std::cerr << "It is not so that " << claim << ".\n";
  std::abort();
}

}  // namespace clblast::testing
