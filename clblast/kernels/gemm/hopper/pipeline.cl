// Hopper's asynchronous copies (TMA) and tensor cores (wgmma), in inline PTX.
//
// A work-group has CONSUMERS warpgroups of 128 work-items that multiply, and a
// producer: one lane, which copies operands into a ring of STAGES, each of
// STAGE_BYTES. If that has a warp of its own, the kernel is persistent: a
// work-group takes task after task, so that copies run ahead into the next one.
//
// WGMMA_N  the columns of one instruction
//
// The device reports 48 KiB of local memory, but grants a static array over
// 200. Instructions behind the mark //@ need a target that the compiler cannot
// be asked for: drivers/nvidia.cc switches them on.

#include "clblast/kernels/gemm/task.cl"

#define CONSUMER_WARPS (4 * CONSUMERS)
#define PRODUCER (32 * CONSUMER_WARPS)

#define FOR_EACH_TASK(t) \
  for (uint t = get_group_id(0); t < layout.tasks; t += get_num_groups(0))

// The constraint on an accumulator.
#define REGISTER "+f"

// clang-format off
#define REGISTERS_8(d, i) \
  REGISTER(d[i]), REGISTER(d[i + 1]), REGISTER(d[i + 2]), REGISTER(d[i + 3]), \
  REGISTER(d[i + 4]), REGISTER(d[i + 5]), REGISTER(d[i + 6]), REGISTER(d[i + 7])
#define REGISTERS_32(d, i) \
  REGISTERS_8(d, i), REGISTERS_8(d, i + 8), REGISTERS_8(d, i + 16), REGISTERS_8(d, i + 24)
#define REGISTERS_64(d, i) REGISTERS_32(d, i), REGISTERS_32(d, i + 32)

// The lists "%0,%1,...", of so many operands.
#define DECADE(t) \
  ",%" #t "0,%" #t "1,%" #t "2,%" #t "3,%" #t "4" \
  ",%" #t "5,%" #t "6,%" #t "7,%" #t "8,%" #t "9"
#define OPERANDS_10 "%0,%1,%2,%3,%4,%5,%6,%7,%8,%9"
#define OPERANDS_30 OPERANDS_10 DECADE(1) DECADE(2)
#define OPERANDS_60 OPERANDS_30 DECADE(3) DECADE(4) DECADE(5)
#define OPERANDS_90 OPERANDS_60 DECADE(6) DECADE(7) DECADE(8)
#define OPERANDS_120 OPERANDS_90 DECADE(9) DECADE(10) DECADE(11)

// An instruction's accumulators, which are its first operands.
#if WGMMA_N == 32
#define ALL_REGISTERS(d) REGISTERS_8(d, 0), REGISTERS_8(d, 8)
#define ALL_OPERANDS OPERANDS_10 ",%10,%11,%12,%13,%14,%15"
#elif WGMMA_N == 64
#define ALL_REGISTERS(d) REGISTERS_32(d, 0)
#define ALL_OPERANDS OPERANDS_30 ",%30,%31"
#elif WGMMA_N == 128
#define ALL_REGISTERS(d) REGISTERS_64(d, 0)
#define ALL_OPERANDS OPERANDS_60 ",%60,%61,%62,%63"
#elif WGMMA_N == 176
#define ALL_REGISTERS(d) \
  REGISTERS_64(d, 0), REGISTERS_8(d, 64), REGISTERS_8(d, 72), REGISTERS_8(d, 80)
#define ALL_OPERANDS OPERANDS_60 DECADE(6) DECADE(7) ",%80,%81,%82,%83,%84,%85,%86,%87"
#elif WGMMA_N == 192
#define ALL_REGISTERS(d) REGISTERS_64(d, 0), REGISTERS_32(d, 64)
#define ALL_OPERANDS OPERANDS_90 ",%90,%91,%92,%93,%94,%95"
#else
#define ALL_REGISTERS(d) REGISTERS_64(d, 0), REGISTERS_64(d, 64)
#define ALL_OPERANDS OPERANDS_120 ",%120,%121,%122,%123,%124,%125,%126,%127"
#endif
// clang-format on

#define QUOTE_EXPANDED(x) #x
#define QUOTE(x) QUOTE_EXPANDED(x)

#define WGMMA_TEXT(kind, modifiers, first)                 \
  "//@{.reg .pred add; setp.ne.b32 add, %[add], 0;"        \
  " wgmma.mma_async.sync.aligned.m64n" QUOTE(WGMMA_N) kind \
      " {" ALL_OPERANDS "}, " first ", %[second], add" modifiers ";}"

// Starts d = a b, or if it `adds`, d += a b. `kind` is the instruction's depth
// and its types.
#define WGMMA(kind, modifiers, d, a, b, adds)              \
  __asm__ volatile(WGMMA_TEXT(kind, modifiers, "%[first]") \
                   : ALL_REGISTERS(d)                      \
                   : [first] "l"(a), [second] "l"(b), [add] "r"((int)(adds)))

// One work-item's view of the pipeline. Addresses are those of local memory.
typedef struct {
  uint buffers;
  uint barriers;  // STAGES that say "full", then STAGES that say "empty".
  uint turn;      // How many stages this work-item has been through.
} Pipeline;

INLINE uint StageAddress(Pipeline pipeline) {
  return pipeline.buffers + pipeline.turn % STAGES * STAGE_BYTES;
}
INLINE uint FullBarrier(Pipeline pipeline, uint turn) {
  return pipeline.barriers + 8 * (turn % STAGES);
}
INLINE uint EmptyBarrier(Pipeline pipeline, uint turn) {
  return FullBarrier(pipeline, turn) + 8 * STAGES;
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

// Every work-item of the work-group calls this.
INLINE Pipeline OpenPipeline(local uchar* buffers, local ulong* barriers) {
  const Pipeline pipeline = {(uint)(ulong)buffers, (uint)(ulong)barriers, 0};
  const uint id = get_local_id(0);
  if (id < STAGES) {
    InitializeBarrier(FullBarrier(pipeline, id), 1);
    InitializeBarrier(EmptyBarrier(pipeline, id), CONSUMER_WARPS);
  }
  __asm__ volatile("fence.proxy.async.shared::cta;" ::: "memory");
  barrier(CLK_LOCAL_MEM_FENCE);
  return pipeline;
}

INLINE void WaitUntilEmpty(Pipeline pipeline, uint turn) {
  WaitForBarrier(EmptyBarrier(pipeline, turn), (turn / STAGES & 1) ^ 1);
}

// Waits until this turn's stage is free, and returns the barrier on which
// copies of so many bytes in all must complete.
INLINE uint ProducerAcquire(Pipeline pipeline, uint bytes) {
  WaitUntilEmpty(pipeline, pipeline.turn);
  const uint full = FullBarrier(pipeline, pipeline.turn);
  __asm__ volatile(
      "mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(full),
      "r"(bytes)
      : "memory");
  return full;
}

INLINE void CopyBytes(uint to, const global uchar* from, uint bytes,
                      uint full) {
  __asm__ volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1], %2, [%3];" ::"r"(to),
      "l"(from), "r"(bytes), "r"(full)
      : "memory");
}

INLINE void ConsumerWait(Pipeline pipeline) {
  WaitForBarrier(FullBarrier(pipeline, pipeline.turn),
                 pipeline.turn / STAGES & 1);
}

// Each consumer warp calls this when it has done with a turn's stage.
INLINE void ConsumerRelease(Pipeline pipeline, uint turn) {
  if (get_local_id(0) % 32 != 0) return;
  __asm__ volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(
                       EmptyBarrier(pipeline, turn))
                   : "memory");
}

// Two warpgroups can take turns at the tensor cores, so that one does its other
// work while the other multiplies. Each has a barrier to wait at, and the first
// goes first.
INLINE void WaitForTensorCores(uint warpgroup, bool is_first_step) {
  if (warpgroup == 0 && is_first_step) return;
  __asm__ volatile("bar.sync %0, 256;" ::"r"(2 + warpgroup));
}

INLINE void PassTensorCoresOn(uint warpgroup, bool is_last_step) {
  if (warpgroup == 1 && is_last_step) return;
  __asm__ volatile("bar.arrive %0, 256;" ::"r"(3 - warpgroup));
}

INLINE void SyncWarp(void) {
  __asm__ volatile("bar.warp.sync -1;" ::: "memory");
}

// Tells wgmma where an operand lies. The two strides are in bytes.
INLINE ulong Descriptor(uint address, ulong leading_stride, ulong outer_stride,
                        bool is_swizzled) {
  return (ulong)is_swizzled << 62 | outer_stride / 16 << 32 |
         leading_stride / 16 << 16 | (address & 0x3ffff) / 16;
}

// The same, so many bytes on. Nothing carries into its high word.
INLINE ulong Advanced(ulong descriptor, uint bytes) {
  return upsample((uint)(descriptor >> 32), (uint)descriptor + bytes / 16);
}
