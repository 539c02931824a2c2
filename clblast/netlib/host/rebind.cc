// Gives each library that is loaded the BLAS that it would have had without us.
//
// The dynamic linker binds every caller to our exported functions. That will do
// where the global scope has a BLAS, which all callers share. But a plug-in may
// bring its own, and a call does not tell who made it: it may be a tail call,
// or go through a pointer that was handed on. So before a plug-in's code runs,
// its imports are pointed at trampolines that are bound to its own BLAS.

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <string>
#include <vector>

#include "clblast/netlib/host/bindings.h"
#include "clblast/netlib/host/loaded_libraries.h"
#include "clblast/netlib/host/lookup.h"
#include "clblast/netlib/host/trampolines.h"

namespace clblast::netlib {
namespace {

// The dynamic linker keeps a library for as long as another is bound to it. It
// does not know of our bindings, so we pin a host that the caller does not
// name as a dependency. That must wait until the host has been initialised, as
// it has when the root's turn comes.
struct PendingPin {
  AddressRange root;
  std::string file;
};

// The dynamic linker runs one initialiser at a time, so this needs no lock.
struct State {
  uint64_t loads = 0;
  std::vector<PendingPin> pins;
};

// Null until our own constructor has run.
std::atomic<State*> state = nullptr;

class Rebinder {
 public:
  Rebinder(const std::vector<Library>& libraries, const Library& caller)
      : libraries_(libraries),
        caller_(caller),
        roots_(RootsOf(libraries, caller)) {}

  void Rebind(const Import& import) const {
    const Symbol& symbol = kSymbols[import.symbol];
    void* const exported = Trampoline(import.symbol);
    const bool is_linked = *import.slot == exported;
    if (!is_linked && !WillBeLinkedTo(import, exported)) return;

    void* host = nullptr;
    bool is_open = false;
    if (symbol.role != Role::kHomonym || !CallerNeedsUs()) {
      if (void* global = NextGlobal(symbol.name)) {
        Binding& shared = ExportedBinding(import.symbol);
        if (shared.state == Binding::State::kExported) shared.Bind(global);
        PinLater(LibraryAt(libraries_, global));
        return;
      }
      host = FirstLocal(roots_, symbol.name);
      if (IsOurs(libraries_, host)) host = nullptr;
      is_open = !is_linked || host == nullptr;
    }
    Keep(host);
    if (const Binding* binding = BindingTo(import.symbol, host, is_open)) {
      Overwrite(import, TrampolineOf(*binding));
    } else if (host != nullptr) {
      Overwrite(import, host);
    }
  }

 private:
  bool WillBeLinkedTo(const Import& import, const void* exported) const {
    if (!import.may_be_lazy || !caller_.range.Contains(*import.slot)) {
      return false;
    }
    const char* name = kSymbols[import.symbol].name;
    void* first = FirstGlobal(name);
    return (first != nullptr ? first : FirstLocal(roots_, name)) == exported;
  }

  bool CallerNeedsUs() const {
    return caller_.Needs(*LibraryAt(libraries_, Trampoline(0)));
  }

  void Keep(const void* host) const {
    const Library* library = LibraryAt(libraries_, host);
    if (library == nullptr || library == &caller_ || caller_.Needs(*library)) {
      return;
    }
    // What a root's own scope has, the root keeps.
    if (roots_.front() == &caller_ && IsInOwnScope(*library)) return;
    PinLater(library);
  }

  void PinLater(const Library* library) const {
    if (library == nullptr) return;
    std::vector<PendingPin>& pins = state.load()->pins;
    if (pins.empty() || pins.back().file != library->file ||
        pins.back().root.begin != roots_.front()->range.begin) {
      pins.push_back({roots_.front()->range, library->file});
    }
  }

  bool IsInOwnScope(const Library& library) const {
    const std::vector<const Library*> roots = RootsOf(libraries_, library);
    return std::count(roots.begin(), roots.end(), &caller_) > 0;
  }

  const std::vector<Library>& libraries_;
  const Library& caller_;
  const std::vector<const Library*> roots_;
};

void RebindNewLibraries() {
  const uint64_t loads = CountLoads();
  const uint64_t added = loads - state.load()->loads;
  if (added == 0) return;
  state.load()->loads = loads;
  // Some may have gone again. Then this takes in older ones, to no effect.
  const std::vector<Library> libraries = LoadedLibraries(added);
  for (const Library& library : libraries) {
    if (library.imports.empty()) continue;
    const Rebinder rebinder(libraries, library);
    for (const Import& import : library.imports) rebinder.Rebind(import);
  }
}

void OnInitialising(const void* address) {
  const int programs_errno = errno;
  RebindNewLibraries();
  std::vector<PendingPin>& pins = state.load()->pins;
  const auto due = std::partition(pins.begin(), pins.end(), [&](auto& pin) {
    return !pin.root.Contains(address);
  });
  const std::vector<PendingPin> taken(due, pins.end());
  pins.erase(due, pins.end());
  for (const PendingPin& pin : taken) Pin(pin.file);
  errno = programs_errno;
}

__attribute__((constructor)) void Start() {
  state = new State;
  OnInitialising(nullptr);
}

}  // namespace

// The C library's start-up code, which is in every shared library, calls this
// if it exists: after all that dlopen loads is linked, and before the library's
// constructors. It is meant for gprof. A program that is built for gprof has
// its own, and then host/resolve.cc goes by return addresses.
// NOLINTNEXTLINE(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void __gmon_start__() {
  if (state != nullptr) OnInitialising(__builtin_return_address(0));
}

}  // namespace clblast::netlib
