// The device's side of VectorView, read and written a Value or a Vector at a
// time.

#include "clblast/kernels/common/vector.cl"

typedef struct {
  long offset;
  long size;
  long stride;
  long batch_table;
  long conjugated;
} VectorLayout;

typedef struct {
  global Element* data;
  long size;
  long stride;
  Flag conjugated;
} Strided;

INLINE Strided OpenVector(global Element* buffer, VectorLayout layout) {
  const Strided v = {buffer + layout.offset, layout.size, layout.stride,
                     layout.conjugated != 0};
  return v;
}

// The elements from `first` on, cut off at the end of `v`.
INLINE Strided Slice(Strided v, long first, long size) {
  v.data += first * v.stride;
  v.size = min(size, v.size - first);
  return v;
}

INLINE global Element* Place(Strided v, long i) {
  return v.data + i * v.stride;
}

INLINE Value ValueAt(Strided v, long i) {
  return ConjugateIf(v.conjugated, Load(Place(v, i)));
}

// True if the `count` elements from `i` on exist, and are neighbours.
INLINE bool IsDense(Strided v, long i, long count) {
  return v.stride == 1 && i + count <= v.size;
}

// The elements from `i` on, and `filler` past the end.
INLINE Vector ReadOr(Strided v, long i, Value filler) {
  Vector vector;
  if (IsDense(v, i, LANES)) {
#if CPU
    // A core's own prefetcher stops at the end of each page.
    PREFETCH(v.data + i + 2048 / sizeof(Element));
#endif
    vector = IsAligned((size_t)(v.data + i)) ? LoadAlignedVector(v.data + i)
                                             : LoadVector(v.data + i);
  } else {
    Vector gathered = Broadcast(filler);
    UNROLL_ON_GPU for (int lane = 0; lane < LANES; ++lane) {
      if (i + lane < v.size) SetLane(&gathered, lane, Load(Place(v, i + lane)));
    }
    vector = gathered;
  }
  return VectorConjugateIf(v.conjugated, vector);
}

INLINE Vector Read(Strided v, long i) { return ReadOr(v, i, SPARE); }

INLINE void Write(Strided v, long i, Vector vector) {
  if (!IsDense(v, i, LANES)) {
    const Vector scattered = vector;
    UNROLL_ON_GPU for (int lane = 0; lane < LANES; ++lane) {
      if (i + lane < v.size) {
        Store(Place(v, i + lane), LaneOf(&scattered, lane));
      }
    }
  } else if (IsAligned((size_t)(v.data + i))) {
    StoreAlignedVector(v.data + i, vector);
  } else {
    StoreVector(v.data + i, vector);
  }
}
