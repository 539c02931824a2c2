// LANES values that move and compute together: a vector register on a CPU, one
// wide access on a GPU. Complex values keep their real and imaginary parts
// apart, so that their arithmetic needs no shuffles.

#include "clblast/kernels/common/epilogue.cl"

#if LANES == 1
#define WITH_LANES(type) type
#define LANES_SUFFIX
#else
#define WITH_LANES(type) PASTE(type, LANES)
#define LANES_SUFFIX LANES
#endif

typedef WITH_LANES(REAL) Lanes;
typedef WITH_LANES(BITS) LaneBits;
INLINE LaneBits BitsOfLanes(Lanes x) { return AS_TYPE(WITH_LANES(BITS), x); }

// The lanes at any address of a Real, in the address space `space`.
#if LANES == 1
#define LOAD_LANES(space, from) (*(from))
#define STORE_LANES(space, value, to) (*(to) = (value))
#elif CPU
// POCL puts vloadn together from single numbers, and often leaves it in pieces.
typedef struct __attribute__((packed)) {
  Lanes lanes;
} Unaligned;
#define LOAD_LANES(space, from) (((const space Unaligned*)(from))->lanes)
#define STORE_LANES(space, value, to) \
  (((space Unaligned*)(to))->lanes = (value))
#else
#define LOAD_LANES(space, from) PASTE(vload, LANES)(0, from)
#define STORE_LANES(space, value, to) PASTE(vstore, LANES)(value, 0, to)
#endif

// A hint that `address` is needed soon, or later, for which the second-level
// cache is near enough. OpenCL's prefetch() does nothing on the CPU drivers
// that we know, which are all built on Clang.
#if defined(__clang__) && (defined(__x86_64__) || defined(__aarch64__))
#define PREFETCH(address) __builtin_prefetch((const void*)(size_t)(address))
#define PREFETCH_FOR_LATER(address) \
  __builtin_prefetch((const void*)(size_t)(address), 0, 2)
#else
#define PREFETCH(address) prefetch(address, 1)
#define PREFETCH_FOR_LATER PREFETCH
#endif
// The elements that one hint brings.
#define CACHE_LINE (64 / sizeof(Element))

typedef struct {
  Lanes part[PARTS];
} Vector;

// Of the 2 LANES numbers in `a` and `b`: those at even places, or at odd ones.
#if LANES == 1
INLINE Lanes Evens(Lanes a, Lanes b) { return a; }
INLINE Lanes Odds(Lanes a, Lanes b) { return b; }
#else
INLINE Lanes Evens(Lanes a, Lanes b) { return (Lanes)(a.even, b.even); }
INLINE Lanes Odds(Lanes a, Lanes b) { return (Lanes)(a.odd, b.odd); }
#endif

INLINE Vector Broadcast(Value value) {
  Vector vector;
  vector.part[0] = RealPart(value);
#if COMPLEX
  vector.part[1] = value.y;
#endif
  return vector;
}

// From the numbers of LANES elements in the order of memory, and back.
INLINE Vector SplitParts(Vector stored) {
#if COMPLEX
  const Lanes low = stored.part[0], high = stored.part[1];
  stored.part[0] = Evens(low, high);
  stored.part[1] = Odds(low, high);
#endif
  return stored;
}

INLINE Vector JoinParts(Vector vector) {
#if COMPLEX && LANES > 1
  Lanes low = 0, high = 0;
  low.even = vector.part[0].lo;
  low.odd = vector.part[1].lo;
  high.even = vector.part[0].hi;
  high.odd = vector.part[1].hi;
  vector.part[0] = low;
  vector.part[1] = high;
#endif
  return vector;
}

// LANES neighbouring elements, with no need for alignment.
INLINE Vector LoadVector(const global Element* from) {
  Vector stored;
#if CONVERTS
  stored.part[0] = LOAD_ELEMENTS(global, LANES_SUFFIX, from);
#else
  stored.part[0] = LOAD_LANES(global, (const global Real*)from);
#endif
#if COMPLEX
  stored.part[1] = LOAD_LANES(global, (const global Real*)from + LANES);
#endif
  return SplitParts(stored);
}

INLINE void StoreVector(global Element* to, Vector vector) {
#if CONVERTS
  STORE_ELEMENTS(global, LANES_SUFFIX, vector.part[0], to);
#elif COMPLEX && LANES > 1
  const Vector stored = JoinParts(vector);
  STORE_LANES(global, stored.part[0], (global Real*)to);
  STORE_LANES(global, stored.part[1], (global Real*)to + LANES);
#elif COMPLEX
  *to = (Value)(vector.part[0], vector.part[1]);
#else
  STORE_LANES(global, vector.part[0], to);
#endif
}

// A GPU moves a vector in one access only if it knows that it is aligned. A CPU
// does not care, and so has only the unaligned path.
INLINE bool IsAligned(size_t address_bits) {
  return !CPU && address_bits % (LANES * sizeof(Element)) == 0;
}

typedef struct ALIGNED(MIN(16, LANES * sizeof(Element))) {
  Element at[LANES];
} AlignedElements;

#if CPU
INLINE Real LaneIn(const Lanes* lanes, int lane) {
  return ((const Real*)lanes)[lane];
}
INLINE void SetLaneIn(Lanes* lanes, int lane, Real x) {
  ((Real*)lanes)[lane] = x;
}
#else
// Mesa would keep a vector in memory if its address were cast.
INLINE Real LaneIn(const Lanes* lanes, int lane) {
  Real reals[LANES];
  STORE_LANES(private, *lanes, reals);
  return reals[lane];
}
INLINE void SetLaneIn(Lanes* lanes, int lane, Real x) {
  Real reals[LANES];
  STORE_LANES(private, *lanes, reals);
  reals[lane] = x;
  *lanes = LOAD_LANES(private, reals);
}
#endif

INLINE void SetLane(Vector* vector, int lane, Value value) {
  SetLaneIn(&vector->part[0], lane, RealPart(value));
  if (COMPLEX) SetLaneIn(&vector->part[PARTS - 1], lane, ImaginaryPart(value));
}

INLINE Value LaneOf(const Vector* vector, int lane) {
  return FromParts(LaneIn(&vector->part[0], lane),
                   LaneIn(&vector->part[PARTS - 1], lane));
}

INLINE Vector LoadAlignedVector(const global Element* from) {
  const AlignedElements elements = *(const global AlignedElements*)from;
  Vector vector = Broadcast(ZERO);
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    SetLane(&vector, lane, ToValue(elements.at[lane]));
  }
  return vector;
}

INLINE void StoreAlignedVector(global Element* to, Vector vector) {
  AlignedElements elements;
  UNROLL for (int lane = 0; lane < LANES; ++lane) {
    elements.at[lane] = ToElement(LaneOf(&vector, lane));
  }
  *(global AlignedElements*)to = elements;
}

INLINE Value SumOfLanes(Vector vector) {
  Value sum = LaneOf(&vector, 0);
  UNROLL for (int lane = 1; lane < LANES; ++lane) sum += LaneOf(&vector, lane);
  return sum;
}

INLINE Vector VectorAdd(Vector a, Vector b) {
  UNROLL for (int i = 0; i < PARTS; ++i) a.part[i] += b.part[i];
  return a;
}

INLINE Vector VectorConjugateIf(bool condition, Vector a) {
#if COMPLEX
  if (condition) a.part[1] = -a.part[1];
#endif
  return a;
}

INLINE Vector VectorMultiplyAdd(Vector a, Vector b, Vector sum) {
  sum.part[0] += a.part[0] * b.part[0];
#if COMPLEX
  sum.part[1] += a.part[1] * b.part[0];
  sum.part[0] -= a.part[1] * b.part[1];
  sum.part[1] += a.part[0] * b.part[1];
#endif
  return sum;
}

// As Scale().
INLINE Vector VectorScale(Value factor, Vector a) {
  if (ImaginaryPart(factor) != 0) {
    return VectorMultiplyAdd(a, Broadcast(Pinned(factor)), Broadcast(ZERO));
  }
  UNROLL for (int i = 0; i < PARTS; ++i) a.part[i] *= RealPart(factor);
  return a;
}

DEFINE_FINISH(FinishVector, Vector, VectorScale, VectorAdd)

// Sums the lanes of each of `count` vectors, into as many lanes from the first
// on: each round halves the lanes that a total is spread over.
INLINE void SumEach(Vector* vectors, int count) {
  // Clang would turn a plain sum into x86's slow horizontal additions.
  volatile Real unknown_one = 1;
  const Real one = unknown_one;
  UNROLL for (int merged = 1; merged < LANES; merged *= 2) {
    const int left = CEIL_DIV(count, merged);
    UNROLL for (int j = 0; j < count; j += 2) {
      UNROLL for (int part = 0; part < PARTS; ++part) {
        if (j >= left) continue;
        const Lanes a = vectors[j].part[part];
        const Lanes b = vectors[MIN(j + 1, left - 1)].part[part];
        vectors[j / 2].part[part] = Evens(a, b) * one + Odds(a, b);
      }
    }
  }
}

// Transposes a square in registers: each round moves one bit of the column's
// number into the row's.
INLINE void TransposeSquare(Vector square[LANES]) {
  UNROLL for (int round = 1; round < LANES; round *= 2) {
    Vector next[LANES];
    UNROLL for (int i = 0; i < LANES / 2; ++i) {
      UNROLL for (int part = 0; part < PARTS; ++part) {
        const Lanes a = square[2 * i].part[part];
        const Lanes b = square[2 * i + 1].part[part];
        next[i].part[part] = Evens(a, b);
        next[LANES / 2 + i].part[part] = Odds(a, b);
      }
    }
    UNROLL for (int i = 0; i < LANES; ++i) square[i] = next[i];
  }
}
