// Loads and stores of a vector's first lanes, at the edge of a matrix. Nothing
// beyond those is touched.

#include "clblast/kernels/common/vector.cl"

#define VECTOR_BITS (LANES * (DOUBLE ? 64 : 32))

// OpenCL C has no masked access, but Clang has x86's. A count of numbers may be
// negative, or more than LANES.
#if defined(__AVX512F__) && VECTOR_BITS == 512

#if DOUBLE
#define MASKED(verb) __builtin_ia32_##verb##upd512_mask
#else
#define MASKED(verb) __builtin_ia32_##verb##ups512_mask
#endif

INLINE uint Mask(int count) { return (1u << MIN(MAX(count, 0), LANES)) - 1; }

INLINE Lanes LoadReals(const global Real* from, int count, Real filler) {
  return MASKED(load)((const Real*)(size_t)from, (Lanes)filler, Mask(count));
}

INLINE void StoreReals(global Real* to, int count, Lanes lanes) {
  MASKED(store)((Real*)(size_t)to, lanes, Mask(count));
}

#elif defined(__AVX__) && VECTOR_BITS == 256

#if DOUBLE
#define MASKED(verb) __builtin_ia32_mask##verb##pd256
#define MASK(count) ((long4)(0, 1, 2, 3) < (long)(count))
#else
#define MASKED(verb) __builtin_ia32_mask##verb##ps256
#define MASK(count) ((int8)(0, 1, 2, 3, 4, 5, 6, 7) < (count))
#endif

INLINE Lanes LoadReals(const global Real* from, int count, Real filler) {
  // The other lanes load as zeros.
  const Lanes loaded = MASKED(load)((const void*)(size_t)from, MASK(count));
  return AS_TYPE(WITH_LANES(REAL),
                 BitsOfLanes(loaded) | (~MASK(count) & BitsOf(filler)));
}

INLINE void StoreReals(global Real* to, int count, Lanes lanes) {
  // AMD's masked stores are slow.
  if (count >= LANES) {
    STORE_LANES(global, lanes, to);
  } else {
    MASKED(store)((void*)(size_t)to, MASK(count), lanes);
  }
}

#endif

// LoadFirstOr() takes `count` elements, or LANES if that is fewer, and has
// `filler` in each part of the others. StoreFirst() stores as many.
#if defined(MASKED) && !CONVERTS

INLINE Vector LoadFirstOr(const global Element* from, int count, Real filler) {
  Vector stored;
  UNROLL for (int i = 0; i < PARTS; ++i) {
    stored.part[i] = LoadReals((const global Real*)from + i * LANES,
                               PARTS * count - i * LANES, filler);
  }
  return SplitParts(stored);
}

INLINE void StoreFirst(global Element* to, int count, Vector vector) {
  const Vector stored = JoinParts(vector);
  UNROLL for (int i = 0; i < PARTS; ++i) {
    StoreReals((global Real*)to + i * LANES, PARTS * count - i * LANES,
               stored.part[i]);
  }
}

#else

INLINE Vector LoadFirstOr(const global Element* from, int count, Real filler) {
  if (count >= LANES) return LoadVector(from);
  Vector gathered = Broadcast(FromParts(filler, filler));
  NO_UNROLL for (int i = 0; i < count; ++i) {
    SetLane(&gathered, i, Load(from + i));
  }
  return gathered;
}

INLINE void StoreFirst(global Element* to, int count, Vector vector) {
  if (count >= LANES) {
    StoreVector(to, vector);
    return;
  }
  const Vector scattered = vector;
  NO_UNROLL for (int i = 0; i < count; ++i) {
    Store(to + i, LaneOf(&scattered, i));
  }
}

#endif

INLINE Vector LoadFirst(const global Element* from, int count) {
  return LoadFirstOr(from, count, RealPart(SPARE));
}

// As Update(), for the first `count` elements.
INLINE void UpdateFirst(global Element* to, int count, Epilogue epilogue,
                        Vector sums) {
  const Vector old = UsesOld(epilogue) ? LoadFirst(to, count) : Broadcast(ZERO);
  StoreFirst(to, count, FinishVector(epilogue, sums, old));
}
