// Hopper's asynchronous copies and tensor cores, through inline PTX.
//
// A group has two warpgroups of 128 items that multiply, and one more warp
// whose first item copies operands into a ring of buffers, each of STAGE_BYTES.
// The group stays on its multiprocessor and takes task after task, so that
// copies run ahead into the next one.
//
// Instructions behind "//@" need a target that the compiler cannot be asked
// for: cache/hopper_ptx.h switches them on.

#ifndef CLBLAST_KERNELS_GEMM_HOPPER_CL_
#define CLBLAST_KERNELS_GEMM_HOPPER_CL_

#include "clblast/kernels/gemm/task.cl"

#define MULTIPLYING_WARPS 8
#define COPYING_ITEM (32 * MULTIPLYING_WARPS)
#define GROUP_ITEMS (COPYING_ITEM + 32)

// The device reports 48 KiB of local memory, but grants a static array over
// 200.
#define STAGES 4

#define FOR_EACH_TASK(t) \
  for (uint t = get_group_id(0); t < layout.tasks; t += get_num_groups(0))

// clang-format off
#define SUMS_8(d, i) \
  "+f"(d[i]), "+f"(d[i + 1]), "+f"(d[i + 2]), "+f"(d[i + 3]), \
  "+f"(d[i + 4]), "+f"(d[i + 5]), "+f"(d[i + 6]), "+f"(d[i + 7])
#define SUMS_32(d, i) \
  SUMS_8(d, i), SUMS_8(d, i + 8), SUMS_8(d, i + 16), SUMS_8(d, i + 24)
#define SUMS_64(d, i) SUMS_32(d, i), SUMS_32(d, i + 32)

// The lists "%0,%1,...", of so many operands.
#define DECADE(t) \
  ",%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4" \
  ",%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9"
#define OPERANDS_30 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9" DECADE(1) DECADE(2)
#define OPERANDS_32 OPERANDS_30 ",%30,%31"
#define OPERANDS_60 OPERANDS_30 DECADE(3) DECADE(4) DECADE(5)
#define OPERANDS_64 OPERANDS_60 ",%60,%61,%62,%63"
#define OPERANDS_128 \
  OPERANDS_60 DECADE(6) DECADE(7) DECADE(8) DECADE(9) DECADE(10) DECADE(11) \
  ",%120,%121,%122,%123,%124,%125,%126,%127"
// clang-format on

// One item's view of the ring. Addresses are in the shared state space.
typedef struct {
  uint buffers;
  uint barriers;  // STAGES that say "filled", then STAGES that say "emptied".
  uint turn;      // How many stages this item has been through.
} Ring;

INLINE uint StageAddress(Ring ring) {
  return ring.buffers + ring.turn % STAGES * STAGE_BYTES;
}
INLINE uint FilledBarrier(Ring ring, uint turn) {
  return ring.barriers + 8 * (turn % STAGES);
}
INLINE uint EmptiedBarrier(Ring ring, uint turn) {
  return FilledBarrier(ring, turn) + 8 * STAGES;
}

INLINE void InitializeBarrier(uint address, uint arrivals) {
  __asm__ volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address),
                   "r"(arrivals)
                   : "memory");
}

INLINE void WaitForBarrier(uint address, uint parity) {
  __asm__ volatile(
      "{.reg .pred done;\n"
      "AGAIN: mbarrier.try_wait.parity.shared::cta.b64 done, [%0], %1;\n"
      "@!done bra AGAIN;}" ::"r"(address),
      "r"(parity)
      : "memory");
}

// Every item of the group calls this.
INLINE Ring OpenRing(local uchar* buffers, local ulong* barriers) {
  const Ring ring = {(uint)(ulong)buffers, (uint)(ulong)barriers, 0};
  const uint id = get_local_id(0);
  if (id < STAGES) {
    InitializeBarrier(FilledBarrier(ring, id), 1);
    InitializeBarrier(EmptiedBarrier(ring, id), MULTIPLYING_WARPS);
  }
  __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
  return ring;
}

// Waits until this turn's stage is free, and returns the barrier on which
// copies of STAGE_BYTES in all must complete.
INLINE uint BeginFilling(Ring ring) {
  WaitForBarrier(EmptiedBarrier(ring, ring.turn), (ring.turn / STAGES & 1) ^ 1);
  const uint filled = FilledBarrier(ring, ring.turn);
  __asm__ volatile(
      "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(filled),
      "n"(STAGE_BYTES)
      : "memory");
  return filled;
}

INLINE void WaitUntilFilled(Ring ring) {
  WaitForBarrier(FilledBarrier(ring, ring.turn), ring.turn / STAGES & 1);
}

// Each multiplying warp calls this when it has done with a turn's stage.
INLINE void ReleaseStage(Ring ring, uint turn) {
  if (get_local_id(0) % 32 != 0) return;
  __asm__ volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(
                       EmptiedBarrier(ring, turn))
                   : "memory");
}

// Tells wgmma where an operand lies. The two strides are in bytes.
INLINE ulong Descriptor(uint address, ulong leading_stride, ulong outer_stride,
                        bool is_swizzled) {
  return (ulong)is_swizzled << 62 | outer_stride / 16 << 32 |
         leading_stride / 16 << 16 | (address & 0x3ffff) / 16;
}

#endif  // CLBLAST_KERNELS_GEMM_HOPPER_CL_
