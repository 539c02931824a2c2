// All that depends on the processor.
//
// A trampoline is a function of any type that belongs to one Binding. It jumps
// to the binding's shortcut, or else to where ClblastRoute says, with registers
// and stack as its caller left them. So it needs to know nothing of integers'
// widths, hidden arguments or return values.

#ifndef CLBLAST_NETLIB_HOST_TRAMPOLINES_H_
#define CLBLAST_NETLIB_HOST_TRAMPOLINES_H_

namespace clblast::netlib {

inline constexpr int kTrampolineCount = 4096;

// The first kSymbolCount are the exported functions.
void* Trampoline(int index);

// Whether this thread rounds to nearest and keeps subnormal numbers, as
// devices do.
bool HasDefaultArithmetic();

}  // namespace clblast::netlib

#endif  // CLBLAST_NETLIB_HOST_TRAMPOLINES_H_
