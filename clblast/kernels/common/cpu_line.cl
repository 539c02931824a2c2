// Up to ROWS values on a CPU's stack, from any of which a vector can start.

#include "clblast/kernels/common/strided.cl"

typedef struct {
  Real at[PARTS][ROWS];
} Line;

INLINE Value ValueIn(const Line* line, long i) {
  return FromParts(line->at[0][i], line->at[PARTS - 1][i]);
}

INLINE void SetValue(Line* line, long i, Value value) {
  line->at[0][i] = RealPart(value);
  if (COMPLEX) line->at[PARTS - 1][i] = ImaginaryPart(value);
}

INLINE void AddValue(Line* line, long i, Value value) {
  SetValue(line, i, ValueIn(line, i) + value);
}

INLINE Vector VectorIn(const Line* line, long i) {
  Vector vector;
  UNROLL for (int part = 0; part < PARTS; ++part) {
    vector.part[part] = LOAD_LANES(__private, &line->at[part][i]);
  }
  return vector;
}

INLINE void SetVector(Line* line, long i, Vector vector) {
  UNROLL for (int part = 0; part < PARTS; ++part) {
    STORE_LANES(__private, vector.part[part], &line->at[part][i]);
  }
}

INLINE void ClearLine(Line* line, long count) {
  NO_UNROLL for (long i = 0; i < count; i += LANES) {
    SetVector(line, i, Broadcast(ZERO));
  }
}

INLINE void ReadLine(Strided from, Line* line) {
  long i = 0;
  NO_UNROLL for (; IsDense(from, i, LANES); i += LANES) {
    SetVector(line, i, Read(from, i));
  }
  NO_UNROLL for (; i < from.size; ++i) SetValue(line, i, ValueAt(from, i));
}

// As Update(), for `count` elements.
INLINE void UpdateFromLine(global Element* to, long stride, long count,
                           Epilogue epilogue, const Line* sums) {
  long i = 0;
  NO_UNROLL for (; stride == 1 && i + LANES <= count; i += LANES) {
    const Vector old = UsesOld(epilogue) ? LoadVector(to + i) : Broadcast(ZERO);
    StoreVector(to + i, FinishVector(epilogue, VectorIn(sums, i), old));
  }
  NO_UNROLL for (; i < count; ++i) {
    Update(to + i * stride, epilogue, ValueIn(sums, i));
  }
}
