#include "clblast/netlib/host/bindings.h"

#include <algorithm>

#include "clblast/netlib/host/loaded_libraries.h"
#include "clblast/netlib/host/trampolines.h"

namespace clblast::netlib {

// One for each trampoline. They are zeros until used, so they cost a program
// nothing, and are ready before any constructor has run.
extern "C" {
__attribute__((visibility("hidden")))
Binding clblast_bindings[kTrampolineCount];
}

namespace {

std::atomic<int> used = kSymbolCount;

// Never 0, which marks a binding that is still being made.
uint32_t KeyOf(int symbol, bool is_open) { return 2 * (symbol + 1) + is_open; }

}  // namespace

Binding& ExportedBinding(int symbol) { return clblast_bindings[symbol]; }

Binding* BindingTo(int symbol, void* host, bool is_open) {
  const uint32_t key = KeyOf(symbol, is_open);
  const auto reset = [&](Binding& binding) {
    binding.shortcut = nullptr;
    binding.loads = CountLoads();
    binding.convention = Binding::Convention::kUnknown;
    binding.state = is_open ? Binding::State::kOpen : Binding::State::kBound;
  };
  const int count = std::min<int>(used, kTrampolineCount);
  for (int i = kSymbolCount; i < count; ++i) {
    Binding& binding = clblast_bindings[i];
    if (binding.key != key || binding.host != host) continue;
    // Another BLAS may have been loaded where an unloaded one was.
    if (host != nullptr) reset(binding);
    return &binding;
  }
  const int index = count < kTrampolineCount ? used++ : count;
  if (index >= kTrampolineCount) return nullptr;
  Binding& binding = clblast_bindings[index];
  binding.host = host;
  reset(binding);
  binding.key = key;
  return &binding;
}

int SymbolOf(const Binding& binding) {
  const int index = &binding - clblast_bindings;
  return index < kSymbolCount ? index : binding.key / 2 - 1;
}

void* TrampolineOf(const Binding& binding) {
  return Trampoline(&binding - clblast_bindings);
}

}  // namespace clblast::netlib
