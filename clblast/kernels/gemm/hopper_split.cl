// SGEMM on Hopper's tensor cores. A float is the exact sum of three bfloat16
// pieces, x = high + middle + low, and six of the nine products of pieces keep
// FP32's accuracy. Tasks whose operands the pieces cannot hold are declined,
// and the direct kernel does them.

#include "clblast/kernels/gemm/hopper.cl"

#define TILE 128
#define DEPTH 32

// A packed block holds TILE rows by DEPTH as [piece][k / 8][row][k % 8], which
// is how wgmma reads them, and then its Magnitudes.
enum { kHigh, kMiddle, kLow, kPieces };
#define PIECE_BYTES (TILE * DEPTH * 2)
#define BLOCK_BYTES (kPieces * PIECE_BYTES)

// A set of sizes: bit c stands for the biased exponents 8 c to 8 c + 7.
typedef uint Magnitudes;

INLINE Magnitudes MagnitudeOf(float x) {
  const uint bits = as_uint(x) << 1;
  return bits == 0 ? 0 : 1u << (bits >> 27);
}

// Whether products of pieces are as good as products of these values.
INLINE bool SplitHolds(Magnitudes a, Magnitudes b) {
  // Below 2^-103 the low piece is denormal. From 2^121 on are the values that
  // round up to infinity, infinity itself and NaN.
  const Magnitudes unfit = 0x80000007u;
  if ((a | b) & unfit) return false;
  if (a == 0 || b == 0) return true;
  const int smallest = 62 - clz(a & -a) - clz(b & -b);
  const int largest = 62 - clz(a) - clz(b);
  // Products lie in [2^-118, 2^122): the small ones' last bits are not lost to
  // underflow, and DEPTH large ones do not overflow.
  return smallest >= 17 && largest <= 45;
}

INLINE global Magnitudes* MagnitudesOf(global float* block) {
  return (global Magnitudes*)((global uchar*)block + BLOCK_BYTES);
}

INLINE void LoadRow(Matrix block, int row, float x[DEPTH]) {
  const global float* from = Address(block, row, 0);
  if (!IsPlain(block) || block.columns < DEPTH || row >= block.rows) {
    float copy[DEPTH];
    NO_UNROLL for (int p = 0; p < DEPTH; ++p) copy[p] = At(block, row, p);
    UNROLL for (int p = 0; p < DEPTH; ++p) x[p] = copy[p];
  } else if (block.column_stride == 1 && (size_t)from % 16 == 0) {
    UNROLL for (int p = 0; p < DEPTH; p += 4) {
      const float4 four = *(const global float4*)(from + p);
      x[p] = four.x;
      x[p + 1] = four.y;
      x[p + 2] = four.z;
      x[p + 3] = four.w;
    }
  } else {
    UNROLL for (int p = 0; p < DEPTH; ++p) x[p] = from[p * block.column_stride];
  }
}

// Rounds two floats to bfloat16, and leaves in them what that has missed.
INLINE uint TakePieces(float* x) {
  uint pair;
  __asm__("cvt.rn.bf16x2.f32 %0, %1, %2;" : "=r"(pair) : "f"(x[1]), "f"(x[0]));
  x[0] -= as_float(pair << 16);
  x[1] -= as_float(pair & 0xffff0000u);
  return pair;
}

// Packs block number `number` of an operand, an item a row.
INLINE void SplitBlock(global float* buffer, MatrixLayout layout,
                       global float* scratch, MatrixLayout packed,
                       const global long* table, uint number,
                       local Magnitudes* of_warps) {
  const uint tiles = CEIL_DIV(layout.rows, TILE);
  const uint steps = CEIL_DIV(layout.columns, DEPTH);
  const uint item = number / tiles / steps;
  const long row = (long)(number % tiles) * TILE;
  const long p = (long)(number / tiles % steps) * DEPTH;
  const int id = get_local_id(0);

  float x[DEPTH];
  LoadRow(Resolve(Block(OpenMatrix(buffer, layout, table, item), row, p, TILE,
                        DEPTH)),
          id, x);
  Magnitudes seen = 0;
  UNROLL for (int q = 0; q < DEPTH; ++q) seen |= MagnitudeOf(x[q]);

  global float* block =
      Address(OpenMatrix(scratch, packed, table, item), row, p);
  UNROLL for (int run = 0; run < kPieces * DEPTH / 8; ++run) {
    float* eight = x + run * 8 % DEPTH;
    ((global uint4*)block)[run * TILE + id] =
        (uint4)(TakePieces(eight), TakePieces(eight + 2), TakePieces(eight + 4),
                TakePieces(eight + 6));
  }

  __asm__ volatile("redux.sync.or.b32 %0, %0, -1;" : "+r"(seen));
  if (id % 32 == 0) of_warps[id / 32] = seen;
  barrier(CLK_LOCAL_MEM_FENCE);
  if (id == 0) {
    *MagnitudesOf(block) =
        of_warps[0] | of_warps[1] | of_warps[2] | of_warps[3];
  }
}

// Packs both operands: the first `a_blocks` groups take A.
kernel GROUP_SIZE(TILE) void SplitOperands(
    global float* a, MatrixLayout a_layout, global float* b,
    MatrixLayout b_layout, global float* scratch, MatrixLayout a_packed,
    MatrixLayout b_packed, const global long* table, long a_blocks) {
  local Magnitudes of_warps[TILE / 32];
  const uint group = get_group_id(0);
  if (group < a_blocks) {
    SplitBlock(a, a_layout, scratch, a_packed, table, group, of_warps);
  } else {
    SplitBlock(b, b_layout, scratch, b_packed, table, group - a_blocks,
               of_warps);
  }
}

INLINE void CopyBlock(uint to, const global float* from, uint filled) {
  __asm__ volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1], %2, [%3];" ::"r"(to),
      "l"(from), "n"(BLOCK_BYTES), "r"(filled)
      : "memory");
}

INLINE void CopyTask(Task task, Ring* ring) {
  for (long p = task.depth.begin; p < task.depth.end;
       p += DEPTH, ++ring->turn) {
    const uint filled = BeginFilling(*ring);
    CopyBlock(StageAddress(*ring), Address(task.a, 0, p), filled);
    CopyBlock(StageAddress(*ring) + BLOCK_BYTES, Address(task.b, 0, p), filled);
  }
}

// Starts the product of two pieces, 16 steps of k an instruction.
INLINE void MultiplyPieces(ulong a, int a_piece, ulong b, int b_piece,
                           bool is_first, float sums[64]) {
  UNROLL for (int step = 0; step < 2; ++step) {
    __asm__ volatile(
        "//@{.reg .pred add; setp.ne.b32 add, %66, 0;"
        " wgmma.mma_async.sync.aligned.m64n128k16.f32.bf16.bf16"
        " {" OPERANDS_64 "}, %64, %65, add, 1, 1, 0, 0;}"
        : SUMS_64(sums, 0)
        : "l"(a + (2 * a_piece + step) * (PIECE_BYTES / 2 / 16)),
          "l"(b + (2 * b_piece + step) * (PIECE_BYTES / 2 / 16)),
          "r"((int)(!is_first || step > 0)));
  }
}

// The tensor cores truncate when they add. So each block starts from zero and
// takes its small products first, and joins the total by a rounded addition.
INLINE void MultiplyStage(uint stage, float sums[64]) {
  const uint warpgroup_rows = get_local_id(0) / 128 * 64;
  const ulong a =
      Descriptor(stage + warpgroup_rows * 16, TILE * 16, 128, false);
  const ulong b = Descriptor(stage + BLOCK_BYTES, TILE * 16, 128, false);
  __asm__ volatile("//@wgmma.fence.sync.aligned;" : SUMS_64(sums, 0)::"memory");
  MultiplyPieces(a, kHigh, b, kLow, true, sums);
  MultiplyPieces(a, kLow, b, kHigh, false, sums);
  MultiplyPieces(a, kMiddle, b, kMiddle, false, sums);
  MultiplyPieces(a, kHigh, b, kMiddle, false, sums);
  MultiplyPieces(a, kMiddle, b, kHigh, false, sums);
  MultiplyPieces(a, kHigh, b, kHigh, false, sums);
  __asm__ volatile(
      "//@wgmma.commit_group.sync.aligned;\n"
      "//@wgmma.wait_group.sync.aligned 0;"
      : SUMS_64(sums, 0)::"memory");
}

// Returns false if `total` cannot be trusted.
INLINE bool MultiplyTask(Task task, Ring* ring, float total[64]) {
  float sums[64];
  UNROLL for (int i = 0; i < 64; ++i) total[i] = sums[i] = 0;
  Magnitudes a_seen = 0;
  Magnitudes b_seen = 0;
  global float* a = Address(task.a, 0, task.depth.begin);
  global float* b = Address(task.b, 0, task.depth.begin);
  const int steps = CEIL_DIV(task.depth.end - task.depth.begin, DEPTH);
  for (int step = 0; step < steps; ++step, ++ring->turn) {
    const Magnitudes a_block = *MagnitudesOf(a);
    const Magnitudes b_block = *MagnitudesOf(b);
    WaitUntilFilled(*ring);
    MultiplyStage(StageAddress(*ring), sums);
    ReleaseStage(*ring, ring->turn);
    UNROLL for (int i = 0; i < 64; ++i) total[i] += sums[i];
    a_seen |= a_block;
    b_seen |= b_block;
    a += DEPTH * task.a.column_stride;
    b += DEPTH * task.b.column_stride;
  }
  return SplitHolds(a_seen, b_seen);
}

INLINE void StoreTotal(Output output, float total[64]) {
  if (!IsWholeTile(output, TILE, TILE)) {
    // A loop over a copy keeps the code small, and the total in registers.
    float copy[64];
    UNROLL for (int i = 0; i < 64; ++i) copy[i] = total[i];
    NO_UNROLL for (int i = 0; i < 64; ++i) {
      StoreResult(output, FragmentRow(i), FragmentColumn(i), copy[i]);
    }
    return;
  }
  const long stride = output.c.column_stride;
  UNROLL for (int i = 0; i < 64; ++i) total[i] *= output.alpha;
  if (output.beta != 0) {
    UNROLL for (int i = 0; i < 64; ++i) {
      total[i] += output.beta *
                  output.c.data[FragmentRow(i) + FragmentColumn(i) * stride];
    }
  }
  UNROLL for (int i = 0; i < 64; ++i) {
    output.c.data[FragmentRow(i) + FragmentColumn(i) * stride] = total[i];
  }
}

kernel GROUP_SIZE(ITEMS) void GemmSplit(GEMM_PARAMETERS) {
  local uchar buffers[STAGES * STAGE_BYTES] ALIGNED(1024);
  local ulong barriers[2 * STAGES];
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  global uint* declined = (global uint*)(scratch + layout.notes);
  Ring ring = OpenRing(buffers, barriers);

  if (get_local_id(0) >= COPYING_ITEM) {
    if (get_local_id(0) > COPYING_ITEM) return;
    for (uint t = get_group_id(0); t < layout.tasks; t += get_num_groups(0)) {
      CopyTask(FindTask(gemm, t, DEPTH), &ring);
    }
    return;
  }
  for (uint t = get_group_id(0); t < layout.tasks; t += get_num_groups(0)) {
    const Task task = FindTask(gemm, t, DEPTH);
    float total[64];
    const bool holds = MultiplyTask(task, &ring, total);
    if (get_local_id(0) == 0) declined[t] = !holds;
    if (holds && task.is_needed) StoreTotal(task.output, total);
  }
}
