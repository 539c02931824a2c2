// The main loop for matrix instructions that one sub-group issues. A tile is
// shared by SUB_GROUPS_M x SUB_GROUPS_N sub-groups, and STAGES stages of its
// operands are on their way to local memory. An instruction's file ends by
// including this one, and is all that the loop knows of the instruction:
//
//   MMA_M, MMA_N, MMA_K    its part of C, and its steps of k
//   FragmentA, FragmentB   a lane's part of each operand
//   LoadA(), LoadB()       those, from a stage
//   Mma()                  adds their product to a lane's accumulators
//   FragmentValue()        a result, from those accumulators
//   StoreStrip()           writes results where they belong in C
//
// An instruction that cannot take every value also defines DECLINES, and has
//
//   Takes()                whether it takes all of a sub-group's fragments
//   MultiplyOtherwise()    Mma() by other means
//
// With STAND_IN, stand_in.cl takes the place of Mma().
//
// A strip is a line of such parts of C: along n, or if TRANSPOSED along m.

#include "clblast/kernels/gemm/accumulator.cl"

#ifdef STAND_IN
#include "clblast/kernels/gemm/matrix_core/stand_in.cl"
#endif

// 0 where registers are too few to load fragments one instruction ahead.
#ifndef LOADS_AHEAD
#define LOADS_AHEAD 1
#endif

#define SUB_TILE_M (TILE_M / SUB_GROUPS_M)
#define SUB_TILE_N (TILE_N / SUB_GROUPS_N)
#define MMAS_M (SUB_TILE_M / MMA_M)
#define MMAS_N (SUB_TILE_N / MMA_N)
#define STAGE_STEPS (TILE_K / PACKING)
#define STRIPS (TRANSPOSED ? MMAS_N : MMAS_M)
#define MMAS_IN_STRIP (TRANSPOSED ? MMAS_M : MMAS_N)
#define MMA_REALS (MMA_M * MMA_N * PARTS / SUB_GROUP_SIZE)

typedef struct {
  FragmentA a[MMAS_M];
  FragmentB b[MMAS_N];
} Fragments;

typedef struct {
  Accumulator at[MMAS_IN_STRIP * MMA_REALS];
} Strip;

// For the sub-tile at `corner`, and the steps of k from p on.
INLINE Fragments LoadFragments(Task task, local Element* stage, int2 corner,
                               int p) {
  Fragments f;
  UNROLL for (int i = 0; i < MMAS_M; ++i) {
    f.a[i] = LoadA(StagedA(task, stage), corner.x + i * MMA_M, p);
  }
  UNROLL for (int j = 0; j < MMAS_N; ++j) {
    f.b[j] = LoadB(StagedB(task, stage), corner.y + j * MMA_N, p);
  }
  return f;
}

// Runs `statement` with the fragments `a` and `b`, and their accumulators `d`.
#define FOR_EACH_MMA(unroll, f, accumulators, statement)   \
  unroll for (int s = 0; s < STRIPS; ++s) {                \
    unroll for (int t = 0; t < MMAS_IN_STRIP; ++t) {       \
      const FragmentA a = f.a[TRANSPOSED ? t : s];         \
      const FragmentB b = f.b[TRANSPOSED ? s : t];         \
      Accumulator* d = accumulators[s].at + t * MMA_REALS; \
      statement;                                           \
    }                                                      \
  }

INLINE void MultiplyFragments(Fragments f, Strip accumulators[STRIPS],
                              local uint* exchange) {
#ifdef DECLINES
  if (!Takes(f.a, MMAS_M, f.b, MMAS_N)) {
    FOR_EACH_MMA(UNROLL, f, accumulators, MultiplyOtherwise(a, b, d));
    return;
  }
#endif
#ifdef STAND_IN
  FOR_EACH_MMA(NO_UNROLL, f, accumulators, StandInMma(a, b, d, exchange));
#else
  FOR_EACH_MMA(UNROLL, f, accumulators, Mma(a, b, d));
#endif
}

#ifdef DECODED
#include "clblast/kernels/gemm/matrix_core/decoded.cl"
#endif

INLINE void FinishStrip(Task task, int2 corner, Strip strip) {
  Real reals[MMAS_IN_STRIP * MMA_REALS];
  UNROLL for (int i = 0; i < MMAS_IN_STRIP * MMA_REALS; ++i) {
    reals[i] = FromAccumulator(strip.at[i]);
  }
  Value values[MMAS_IN_STRIP * MMA_REALS / PARTS];
  const int count = sizeof values / sizeof(Value);
  UNROLL for (int i = 0; i < count; ++i) {
    values[i] = ConjugateIf(Has(task.a, kConjugated), FragmentValue(reals, i));
  }
  StoreStrip(task.output, corner.x, corner.y, values, count);
}

kernel GROUP_SIZE(WORK_ITEMS) void GemmMma(GEMM_PARAMETERS) {
  local Element stages[STAGES][STAGE_ELEMENTS] ALIGNED(128);
#ifdef STAND_IN
  local uint exchange[EXCHANGE_WORDS] ALIGNED(32);
#else
  local uint* exchange = 0;
#endif
  const Gemm gemm = GEMM_FROM_PARAMETERS;
  const Task task = FindTask(gemm, get_group_id(0), TILE_K);
  if (!task.is_needed) return;
#ifdef STAND_IN
  const int sub_group = LocalId() / SUB_GROUP_SIZE;
#else
  // From LocalId(), NVIDIA's assembler makes a DGEMM that is 7% slower.
  const int sub_group = get_local_id(0) / SUB_GROUP_SIZE;
#endif
  const int2 corner = (int2)(sub_group % SUB_GROUPS_M * SUB_TILE_M,
                             sub_group / SUB_GROUPS_M * SUB_TILE_N);
  const int begin = task.depth.begin;
  const int end = task.depth.end;

  Held held = {0};
  NO_UNROLL for (int s = 0; s < STAGES; ++s) {
    if (s > 0) LandStage(task, stages[s - 1], &held);
    CopyStage(task, begin + s * TILE_K, stages[s], &held);
  }
  Strip accumulators[STRIPS];
  UNROLL for (int s = 0; s < STRIPS; ++s) accumulators[s] = (Strip){0};
  WAIT_FOR_STAGES(STAGES - 1);
  int stage = 0;
#ifdef DECODED
  NO_UNROLL for (int p = begin; p < end; p += TILE_K) {
    local Element* spent = stages[stage];
    MultiplyDecoded(task, spent, corner, p, accumulators, exchange);
    LandStage(task, stages[(stage == 0 ? STAGES : stage) - 1], &held);
    WAIT_FOR_STAGES(STAGES - 2);
    stage = stage + 1 == STAGES ? 0 : stage + 1;
    CopyStage(task, p + STAGES * TILE_K, spent, &held);
  }
#else
  Fragments next;
  if (LOADS_AHEAD) next = LoadFragments(task, stages[0], corner, 0);
  // A stage is free for the next copy while its last fragments are multiplied.
  NO_UNROLL for (int p = begin; p < end; p += TILE_K) {
    local Element* spent = stages[stage];
    UNROLL for (int q = MMA_K; q <= STAGE_STEPS; q += MMA_K) {
      const Fragments fragments =
          LOADS_AHEAD ? next : LoadFragments(task, spent, corner, q - MMA_K);
      if (q == STAGE_STEPS) {
        if (p + (STAGES - 1) * TILE_K < end) {
          LandStage(task, stages[(stage == 0 ? STAGES : stage) - 1], &held);
        }
        WAIT_FOR_STAGES(STAGES - 2);
        stage = stage + 1 == STAGES ? 0 : stage + 1;
      }
      if (LOADS_AHEAD) {
        next = LoadFragments(task, stages[stage], corner, q % STAGE_STEPS);
      }
      if (q == STAGE_STEPS) CopyStage(task, p + STAGES * TILE_K, spent, &held);
      MultiplyFragments(fragments, accumulators, exchange);
    }
  }
#endif

  // The strips take turns in the same registers, which keeps the code small.
  const int2 step = TRANSPOSED ? (int2)(0, MMA_N) : (int2)(MMA_M, 0);
  NO_UNROLL for (int number = 0; number < STRIPS; ++number) {
    FinishStrip(task, corner + number * step, accumulators[0]);
    UNROLL for (int s = 1; s < STRIPS; ++s) accumulators[s - 1] =
        accumulators[s];
  }
}
