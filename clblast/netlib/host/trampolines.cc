#include "clblast/netlib/host/trampolines.h"

#include <cstddef>
#include <cstdint>

#include "clblast/netlib/frame.h"
#include "clblast/netlib/host/bindings.h"

namespace clblast::netlib {

// The numbers in the assembly.
constexpr int kTrampolineBytes = 16;
static_assert(kTrampolineCount == 4096);
static_assert(sizeof(Binding) == 32 && offsetof(Binding, shortcut) == 0);
static_assert(offsetof(Frame, floats) == 64 && offsetof(Frame, stack) == 192 &&
              offsetof(Frame, return_address) == 200 && sizeof(Frame) == 208);

#if defined(__x86_64__)

// r10 and r11 carry no argument. rax counts those of a variadic function.
asm(R"(
  .macro trampoline
    endbr64
    lea clblast_bindings + 32 * .Lindex(%rip), %r11
    jmp clblast_enter
  .endm

  .pushsection .text
  .balign 16
  clblast_enter:
    .cfi_startproc
    mov (%r11), %r10
    test %r10, %r10
    jz 1f
    jmp *%r10
  1:
    sub $216, %rsp
    .cfi_adjust_cfa_offset 216
    .set .Loffset, 0
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
      mov %\register, .Loffset(%rsp)
      .set .Loffset, .Loffset + 8
    .endr
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
      movups %xmm\i, 64 + 16 * \i(%rsp)
    .endr
    lea 224(%rsp), %rax
    mov %rax, 192(%rsp)
    mov 216(%rsp), %rax
    mov %rax, 200(%rsp)
    mov %r11, %rdi
    mov %rsp, %rsi
    call ClblastRoute
    mov %rax, %r10
    .set .Loffset, 0
    .irp register, rdi, rsi, rdx, rcx, r8, r9, rax
      mov .Loffset(%rsp), %\register
      .set .Loffset, .Loffset + 8
    .endr
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
      movups 64 + 16 * \i(%rsp), %xmm\i
    .endr
    add $216, %rsp
    .cfi_adjust_cfa_offset -216
    test %r10, %r10
    jz 2f
    jmp *%r10
  2:
    mov %rdi, %rax
    ret
    .cfi_endproc
  .popsection
)");

bool HasDefaultArithmetic() {
  // Flush to zero, rounding, and denormals are zero; then the x87's rounding.
  constexpr uint32_t kSseModes = 0x8000 | 0x6000 | 0x40;
  constexpr uint16_t kX87Modes = 0xc00;
  uint32_t sse = 0;
  uint16_t x87 = 0;
  asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse), "=m"(x87));
  return (sse & kSseModes) == 0 && (x87 & kX87Modes) == 0;
}

#elif defined(__aarch64__) && defined(__AARCH64EL__)

// x16 and x17 carry no argument, and x8 the address of a large result.
// "hint 34" marks the target of an indirect call.
asm(R"(
  .macro trampoline
    hint 34
    adrp x17, clblast_bindings + 32 * .Lindex
    add x17, x17, :lo12:clblast_bindings + 32 * .Lindex
    b clblast_enter
  .endm

  .macro pairs operation
    \operation x0, x1, [sp]
    \operation x2, x3, [sp, 16]
    \operation x4, x5, [sp, 32]
    \operation x6, x7, [sp, 48]
    \operation q0, q1, [sp, 64]
    \operation q2, q3, [sp, 96]
    \operation q4, q5, [sp, 128]
    \operation q6, q7, [sp, 160]
    \operation x30, x8, [sp, 200]
  .endm

  .pushsection .text
  .balign 16
  clblast_enter:
    .cfi_startproc
    ldr x16, [x17]
    cbz x16, 1f
    br x16
  1:
    sub sp, sp, 224
    .cfi_adjust_cfa_offset 224
    pairs stp
    .cfi_rel_offset x30, 200
    add x16, sp, 224
    str x16, [sp, 192]
    mov x0, x17
    mov x1, sp
    bl ClblastRoute
    mov x16, x0
    pairs ldp
    .cfi_restore x30
    add sp, sp, 224
    .cfi_adjust_cfa_offset -224
    cbz x16, 2f
    br x16
  2:
    ret
    .cfi_endproc
  .popsection
)");

bool HasDefaultArithmetic() {
  // Flush to zero, rounding, and flush inputs to zero.
  constexpr uint64_t kModes = 0x1000000 | 0xc00000 | 0x1;
  uint64_t control = 0;
  asm volatile("mrs %0, fpcr" : "=r"(control));
  return (control & kModes) == 0;
}

#else
#error "The Netlib library has no trampolines for this processor."
#endif

#define CLBLAST_SYMBOL(name, ...) "exported " #name "\n"

asm(R"(
  .macro next_trampoline
    trampoline
    .balign 16
    .set .Lindex, .Lindex + 1
  .endm

  .macro exported name
    .globl \name
    .type \name, %function
    .size \name, 16
    \name: next_trampoline
  .endm

  .set .Lindex, 0
  .pushsection .text
  .balign 16
  .globl clblast_trampolines
  .hidden clblast_trampolines
  clblast_trampolines:
  .cfi_startproc
)"
#include "clblast/netlib/symbols.inc"
    R"(
  .rept 4096 - .Lindex
    next_trampoline
  .endr
  .cfi_endproc
  .popsection
)");

extern "C" char clblast_trampolines[];

void* Trampoline(int index) {
  return clblast_trampolines + index * kTrampolineBytes;
}

}  // namespace clblast::netlib
