#include "clblast/netlib/host/host_log.h"

#include <atomic>
#include <cstdlib>
#include <string>
#include <vector>

#include "clblast/netlib/host/device_loader.h"
#include "clblast/netlib/host/loaded_libraries.h"
#include "clblast/netlib/host/settings.h"
#include "clblast/netlib/messages.h"

namespace clblast::netlib {
namespace {

// Without a lock, for the reasons in once.h.
bool IsFirstMention(const std::string& file) {
  struct Mention {
    std::string file;
    const Mention* next;
  };
  static std::atomic<const Mention*> mentions = nullptr;
  for (const Mention* at = mentions; at != nullptr; at = at->next) {
    if (at->file == file) return false;
  }
  auto* mention = new Mention{file, mentions};
  while (!mentions.compare_exchange_weak(mention->next, mention)) {
  }
  return true;
}

}  // namespace

bool IsLogging() {
  return GetSettings().may_log && GetDevicePart().is_logging();
}

void LogHost(const Symbol& symbol, const void* host) {
  const std::vector<Library> libraries = LoadedLibraries();
  const Library* library = LibraryAt(libraries, host);
  if (library == nullptr) {
    if (IsFirstMention(symbol.name)) {
      Warn(std::string("no host BLAS has ") + symbol.name);
    }
    return;
  }
  if (!IsFirstMention(library->file)) return;
  std::string line = "the host's BLAS for " + std::string(symbol.name) +
                     " is " + library->file;
  // libblas.so.3 is as a rule a link, whose name says nothing.
  if (char* real = realpath(library->file.c_str(), nullptr)) {
    if (library->file != real) line += " (" + std::string(real) + ")";
    std::free(real);
  }
  Warn(line);
}

}  // namespace clblast::netlib
