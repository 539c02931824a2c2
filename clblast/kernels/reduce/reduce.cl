// Reductions in two stages, with sums in a fixed order. Each work-group of
// FIRST_GROUP work-items reduces a span of the vectors. If there are several,
// one of SECOND_GROUP then reduces their results.

#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/reduce/partial.cl"

// The vectors that a work-item reads at a time, to have more loads in flight.
#define RUNS 4
#define STEP (FIRST_GROUP * LANES)
#define SLOTS(items) MIN(items, 256)

typedef struct {
  VectorLayout x;
  VectorLayout y;
  long reduction;
  long span;
  long groups;
  long first_partial;
  long result_offset;
} ReduceLayout;

#define REDUCE_PARAMETERS                                                   \
  global Element *x_buffer, global Element *y_buffer, global uchar *output, \
      ReduceLayout layout

// Partials lie 32 bytes apart in scratch.
INLINE global Partial* PartialOfGroup(global uchar* scratch,
                                      ReduceLayout layout, long group) {
  return (global Partial*)(scratch + 32 * (layout.first_partial + group));
}

// Work-item 0 gets the work-group's result.
INLINE Partial CombineGroup(int reduction, Partial own, int items,
                            local Partial* slots) {
  if (items == 1) return own;
  const int id = LocalId();
  for (int first = 0; first < items; first += SLOTS(items)) {
    if (id >= first && id < first + SLOTS(items)) {
      slots[id - first] =
          first == 0 ? own : Combine(reduction, slots[id - first], own);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  for (int count = SLOTS(items); count > 1; count = (count + 1) / 2) {
    if (id < count / 2) {
      slots[id] = Combine(reduction, slots[id], slots[id + (count + 1) / 2]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  return slots[0];
}

// `output` is the scratch, or the caller's buffer if this is the only group.
INLINE void FinishSpan(int reduction, Partial own, local Partial* slots,
                       global uchar* output, ReduceLayout layout) {
  const Partial total = CombineGroup(reduction, own, FIRST_GROUP, slots);
  if (LocalId() != 0) return;
  if (layout.groups == 1) {
    StoreReduction(layout.reduction, total, output, layout.result_offset);
  } else {
    *PartialOfGroup(output, layout, get_group_id(0)) = total;
  }
}

INLINE Strided Span(global Element* buffer, VectorLayout vector,
                    ReduceLayout layout) {
  return Slice(OpenVector(buffer, vector), get_group_id(0) * layout.span,
               layout.span);
}

// This work-item's runs from `i` on, with `filler` past the end.
INLINE void ReadRuns(Strided v, long i, Value filler, Vector runs[RUNS]) {
  if (IsDense(v, i, (RUNS - 1) * STEP + LANES) &&
      (CPU || IsAligned((size_t)v.data))) {
    UNROLL for (int r = 0; r < RUNS; ++r) {
      const global Element* from = v.data + i + r * STEP;
      runs[r] = VectorConjugateIf(
          v.conjugated, CPU ? LoadVector(from) : LoadAlignedVector(from));
    }
  } else {
    UNROLL for (int r = 0; r < RUNS; ++r) {
      runs[r] = ReadOr(v, i + r * STEP, filler);
    }
  }
}

#define FOR_EACH_STEP(i, span) \
  for (long i = LocalId() * LANES; i < (span).size; i += RUNS * STEP)

INLINE Partial PartialOfSums(Vector sums[RUNS]) {
  UNROLL for (int r = 1; r < RUNS; ++r) sums[0] = VectorAdd(sums[0], sums[r]);
  const Value sum = SumOfLanes(sums[0]);
  return MakePartial(RealPart(sum), ImaginaryPart(sum), 0);
}

// |re| + |im|
INLINE Lanes Sizes(Vector v) {
  return COMPLEX ? fabs(v.part[0]) + fabs(v.part[PARTS - 1]) : fabs(v.part[0]);
}

kernel GROUP_SIZE(FIRST_GROUP) void ReduceProducts(REDUCE_PARAMETERS) {
  local Partial slots[SLOTS(FIRST_GROUP)];
  const Strided x = Span(x_buffer, layout.x, layout);
  const Strided y = Span(y_buffer, layout.y, layout);
  Vector sums[RUNS], xs[RUNS], ys[RUNS];
  UNROLL for (int r = 0; r < RUNS; ++r) sums[r] = Broadcast(ZERO);
  FOR_EACH_STEP (i, x) {
    ReadRuns(x, i, ZERO, xs);
    ReadRuns(y, i, ZERO, ys);
    UNROLL for (int r = 0; r < RUNS; ++r) {
      sums[r] = VectorMultiplyAdd(xs[r], ys[r], sums[r]);
    }
  }
  FinishSpan(kDot, PartialOfSums(sums), slots, output, layout);
}

kernel GROUP_SIZE(FIRST_GROUP) void ReduceValues(REDUCE_PARAMETERS) {
  local Partial slots[SLOTS(FIRST_GROUP)];
  const Strided x = Span(x_buffer, layout.x, layout);
  Vector sums[RUNS], xs[RUNS];
  UNROLL for (int r = 0; r < RUNS; ++r) sums[r] = Broadcast(ZERO);
  FOR_EACH_STEP (i, x) {
    ReadRuns(x, i, ZERO, xs);
    UNROLL for (int r = 0; r < RUNS; ++r) {
      if (layout.reduction == kSum) {
        sums[r] = VectorAdd(sums[r], xs[r]);
      } else {
        sums[r].part[0] += Sizes(xs[r]);
      }
    }
  }
  FinishSpan(kSum, PartialOfSums(sums), slots, output, layout);
}

// `is_kept ? x : 0`, from which compilers learn nothing about how x was chosen.
INLINE Lanes Masked(LaneBits is_kept, Lanes x) {
  // True is 1 in a scalar, and all ones in a vector.
  const LaneBits mask = LANES == 1 ? -is_kept : is_kept;
  return AS_TYPE(WITH_LANES(REAL), BitsOfLanes(x) & mask);
}

// A NaN counts as medium.
INLINE void AddSquares(Lanes values, Vector sums[3]) {
  const Lanes sizes = fabs(values);
  const LaneBits is_small = sizes < SMALL_BELOW;
  const LaneBits is_big = sizes > BIG_ABOVE;
#if MAY_TRAP
  // A product that is not wanted could overflow.
  const Lanes scale = is_small ? (Lanes)SMALL_SCALE : (Lanes)BIG_SCALE;
  const Lanes small = Masked(is_small, sizes * scale);
  const Lanes big = Masked(is_big, sizes * scale);
#else
  const Lanes small = is_small ? sizes * SMALL_SCALE : (Lanes)0;
  const Lanes big = is_big ? sizes * BIG_SCALE : (Lanes)0;
#endif
  const Lanes medium = (is_small | is_big) ? (Lanes)0 : sizes;
  sums[kSmall].part[0] += small * small;
  sums[kMedium].part[0] += medium * medium;
  sums[kBig].part[0] += big * big;
}

kernel GROUP_SIZE(FIRST_GROUP) void ReduceSquares(REDUCE_PARAMETERS) {
  local Partial slots[SLOTS(FIRST_GROUP)];
  const Strided x = Span(x_buffer, layout.x, layout);
  Vector sums[3], xs[RUNS];
  UNROLL for (int kind = 0; kind < 3; ++kind) sums[kind] = Broadcast(ZERO);
  FOR_EACH_STEP (i, x) {
    ReadRuns(x, i, ZERO, xs);
    UNROLL for (int e = 0; e < RUNS * PARTS; ++e) {
      AddSquares(xs[e / PARTS].part[e % PARTS], sums);
    }
  }
  Partial own = EmptyPartial(kNorm);
  UNROLL for (int kind = 0; kind < 3; ++kind) {
    own.sums[kind] = RealPart(SumOfLanes(sums[kind]));
  }
  FinishSpan(kNorm, own, slots, output, layout);
}

// Numbers in the order of |re| + |im|, which may itself overflow. Sizes from 2
// on are halved. Halving would round the smallest, so the others are counted
// down from the bits of a large number instead, and are negative.
INLINE Lanes ComplexKeys(Vector v) {
  const Lanes real = fabs(v.part[0]), imaginary = fabs(v.part[PARTS - 1]);
  const LaneBits is_small = real * 0.5f + imaginary * 0.5f < 1;
  const Lanes scale = is_small ? (Lanes)1 : (Lanes)0.5f;
  const Lanes sizes = real * scale + imaginary * scale;
  const LaneBits below = BitsOf(INFINITY) - 1 - BitsOfLanes(sizes);
  return is_small ? -AS_TYPE(WITH_LANES(REAL), below) : sizes;
}

INLINE bool SeeksLeast(int reduction) {
  return reduction == kAbsoluteMin || reduction == kMin;
}

// The extreme is the element with the largest key.
INLINE Lanes Keys(int reduction, Vector v) {
  const Lanes keys = COMPLEX                     ? ComplexKeys(v)
                     : reduction <= kAbsoluteMin ? fabs(v.part[0])
                                                 : v.part[0];
  return SeeksLeast(reduction) ? -keys : keys;
}

// A value that beats no other. A NaN would raise an exception when compared.
INLINE Value Loser(int reduction) {
  return FromReal(SeeksLeast(reduction)           ? INFINITY
                  : !COMPLEX && reduction == kMax ? -INFINITY
                                                  : 0);
}

// As in the reference BLAS, a NaN is passed over unless it comes first.
kernel GROUP_SIZE(FIRST_GROUP) void ReduceExtremes(REDUCE_PARAMETERS) {
  local Partial slots[SLOTS(FIRST_GROUP)];
  const Strided x = Span(x_buffer, layout.x, layout);
  Lanes best = -INFINITY;
  Lanes best_step = 0;
  Real step = 0;
  Vector xs[RUNS];
  FOR_EACH_STEP (i, x) {
    ReadRuns(x, i, Loser(layout.reduction), xs);
    UNROLL for (int r = 0; r < RUNS; ++r, ++step) {
      const Lanes keys = Keys(layout.reduction, xs[r]);
      best_step = keys > best ? (Lanes)step : best_step;
      best = keys > best ? keys : best;
    }
  }
  const long first = get_group_id(0) * layout.span + LocalId() * LANES;
  Partial own = EmptyPartial(kMax);
  UNROLL_ON_GPU for (int lane = 0; lane < LANES; ++lane) {
    const long position = first + (long)LaneIn(&best_step, lane) * STEP + lane;
    const Partial candidate = MakePartial(LaneIn(&best, lane), 0, position);
    if (candidate.sums[0] > -INFINITY && position < layout.x.size) {
      own = Combine(kMax, own, candidate);
    }
  }
  if (first == 0 && IsNan(ValueAt(x, 0))) {
    own.sums[0] = INFINITY;
    own.position = 0;
  }
  FinishSpan(kMax, own, slots, output, layout);
}

kernel GROUP_SIZE(SECOND_GROUP) void ReducePartials(global uchar* scratch,
                                                    global uchar* result,
                                                    ReduceLayout layout) {
  local Partial slots[SLOTS(SECOND_GROUP)];
  Partial own = EmptyPartial(layout.reduction);
  for (long group = LocalId(); group < layout.groups; group += SECOND_GROUP) {
    own =
        Combine(layout.reduction, own, *PartialOfGroup(scratch, layout, group));
  }
  const Partial total =
      CombineGroup(layout.reduction, own, SECOND_GROUP, slots);
  if (LocalId() == 0) {
    StoreReduction(layout.reduction, total, result, layout.result_offset);
  }
}
