// What a part of a vector reduces to, how two of those combine, and what the
// caller gets from the last.

#include "clblast/kernels/common/squares.cl"

// The twin of Reduction in reduce.h.
enum {
  kDot,
  kSum,
  kAbsoluteSum,
  kNorm,
  kAbsoluteMax,
  kAbsoluteMin,
  kMax,
  kMin
};

// `sums` are a real and an imaginary part, or a norm's three sums. When looking
// for an extreme, sums[0] is the largest key so far.
typedef struct {
  Real sums[3];
  uint position;
} Partial;

INLINE bool SeeksExtreme(int reduction) { return reduction >= kAbsoluteMax; }

INLINE Partial MakePartial(Real first, Real second, uint position) {
  Partial partial;
  partial.sums[0] = first;
  partial.sums[1] = second;
  partial.sums[2] = 0;
  partial.position = position;
  return partial;
}

INLINE Partial EmptyPartial(int reduction) {
  return MakePartial(SeeksExtreme(reduction) ? -INFINITY : 0, 0, 0);
}

INLINE Partial Combine(int reduction, Partial a, Partial b) {
  if (SeeksExtreme(reduction)) {
    const bool b_wins = b.sums[0] > a.sums[0] ||
                        (b.sums[0] == a.sums[0] && b.position < a.position);
    a.sums[0] = b_wins ? b.sums[0] : a.sums[0];
    a.position = b_wins ? b.position : a.position;
  } else {
    UNROLL for (int i = 0; i < 3; ++i) a.sums[i] += b.sums[i];
  }
  return a;
}

INLINE Real Norm(Partial squares) {
#if MAY_TRAP
  // Or compilers take the root of any reduction's sum, which may be negative.
  UNROLL for (int i = 0; i < 3; ++i) {
    volatile Real pinned = squares.sums[i];
    squares.sums[i] = pinned;
  }
#endif
  const Real medium = squares.sums[kMedium];
  if (squares.sums[kBig] > 0) {
    return sqrt(squares.sums[kBig] + medium * BIG_SCALE * BIG_SCALE) /
           BIG_SCALE;
  }
  if (squares.sums[kSmall] == 0) return sqrt(medium);
  const Real small = sqrt(squares.sums[kSmall]) / SMALL_SCALE;
  return medium == 0 ? small : hypot(sqrt(medium), small);
}

INLINE void StoreReduction(int reduction, Partial total, global uchar* buffer,
                           long offset) {
  global Element* to = (global Element*)buffer + offset;
  if (SeeksExtreme(reduction)) {
    ((global uint*)buffer)[offset] = total.position;
    return;
  }
  const Real real = reduction == kNorm ? Norm(total) : total.sums[0];
#if COMPLEX
  ((global Real*)to)[0] = real;
  if (reduction <= kSum) ((global Real*)to)[1] = total.sums[1];
#else
  Store(to, real);
#endif
}
