// The element-wise routines. A work-group of WORK_ITEMS work-items takes a span
// of the vectors, LANES elements a work-item at a time.

#include "clblast/kernels/common/strided.cl"

// The twin of MapLayout in map.cc.
typedef struct {
  VectorLayout x;
  VectorLayout y;
  long span;
} MapLayout;

// Every argument adds to the cost of a launch, so others come only where
// needed.
#define MAP_PARAMETERS                                                  \
  global Element *x_buffer, global Element *y_buffer, MapLayout layout, \
      Value alpha

// Loops over the starts of this work-item's runs in `span`.
#define FOR_EACH_RUN(i, span) \
  for (long i = LocalId() * LANES; i < (span).size; i += WORK_ITEMS * LANES)

// This work-group's part of a vector.
INLINE Strided Span(global Element* buffer, VectorLayout vector,
                    MapLayout layout) {
  return Slice(OpenVector(buffer, vector), get_group_id(0) * layout.span,
               layout.span);
}

INLINE Vector Times(Vector a, Vector b) {
#if COMPLEX
  return VectorMultiplyAdd(a, b, Broadcast(ZERO));
#else
  a.part[0] *= b.part[0];
  return a;
#endif
}

kernel GROUP_SIZE(WORK_ITEMS) void Swap(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout);
  const Strided y = Span(y_buffer, layout.y, layout);
  FOR_EACH_RUN (i, x) {
    const Vector old_x = Read(x, i);
    Write(x, i, Read(y, i));
    Write(y, i, old_x);
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void Scal(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout);
  // As in the reference BLAS, zero spreads a NaN to both parts.
  const bool is_complex_zero = COMPLEX && IsZero(alpha);
  FOR_EACH_RUN (i, x) {
    const Vector old = Read(x, i);
    Write(x, i,
          is_complex_zero ? Times(Broadcast(alpha), old)
                          : VectorScale(alpha, old));
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void Copy(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout);
  const Strided y = Span(y_buffer, layout.y, layout);
  FOR_EACH_RUN (i, x) Write(y, i, Read(x, i));
}

// sum + VectorScale(alpha, x), with the multiplications fused.
INLINE Vector AddScaled(Value alpha, Vector x, Vector sum) {
  if (ImaginaryPart(alpha) != 0) {
    return VectorMultiplyAdd(x, Broadcast(Pinned(alpha)), sum);
  }
  UNROLL for (int i = 0; i < PARTS; ++i) {
    sum.part[i] += x.part[i] * RealPart(alpha);
  }
  return sum;
}

INLINE void AddMultiple(Value alpha, Strided x, Strided y) {
  if (IsZero(alpha)) return;
  FOR_EACH_RUN (i, x) Write(y, i, AddScaled(alpha, Read(x, i), Read(y, i)));
}

kernel GROUP_SIZE(WORK_ITEMS) void Axpy(MAP_PARAMETERS) {
  AddMultiple(alpha, Span(x_buffer, layout.x, layout),
              Span(y_buffer, layout.y, layout));
}

kernel GROUP_SIZE(WORK_ITEMS) void AxpyBatched(MAP_PARAMETERS,
                                               const global long* table,
                                               long alpha_table,
                                               long first_entry) {
  const uint groups_per_entry = CEIL_DIV(layout.x.size, layout.span);
  const long entry = first_entry + (uint)get_group_id(0) / groups_per_entry;
  const long first = (uint)get_group_id(0) % groups_per_entry * layout.span;
  const Strided x =
      OpenVector(x_buffer + table[layout.x.batch_table + entry], layout.x);
  const Strided y =
      OpenVector(y_buffer + table[layout.y.batch_table + entry], layout.y);
  AddMultiple(BatchScalar(alpha, table, alpha_table, entry),
              Slice(x, first, layout.span), Slice(y, first, layout.span));
}

INLINE LaneBits SizeBitsOfLanes(Vector v) {
  return max(BitsOfLanes(fabs(v.part[0])),
             BitsOfLanes(fabs(v.part[PARTS - 1])));
}

// alpha x y. A large alpha scales the smaller factor, and a small one the
// larger, which then stays in range if the result does.
INLINE Vector ScaledProduct(Value alpha, Vector x, Vector y) {
  if (CONVERTS || IsOne(alpha)) return Times(VectorScale(alpha, x), y);
  const LaneBits x_size = SizeBitsOfLanes(x), y_size = SizeBitsOfLanes(y);
  const LaneBits scales_x =
      SizeBits(alpha) >= BitsOf(1) ? x_size <= y_size : x_size >= y_size;
  Vector scaled, other;
  UNROLL for (int i = 0; i < PARTS; ++i) {
    scaled.part[i] = scales_x ? x.part[i] : y.part[i];
    other.part[i] = scales_x ? y.part[i] : x.part[i];
  }
  return Times(VectorScale(alpha, scaled), other);
}

kernel GROUP_SIZE(WORK_ITEMS) void Had(MAP_PARAMETERS, Value beta,
                                       global Element* z_buffer,
                                       VectorLayout z_layout) {
  const Strided x = Span(x_buffer, layout.x, layout);
  const Strided y = Span(y_buffer, layout.y, layout);
  const Strided z = Span(z_buffer, z_layout, layout);
  // Alpha goes into the product, which it may have to keep in range.
  const Epilogue epilogue = {ONE, beta};
  FOR_EACH_RUN (i, z) {
    Vector result = Broadcast(ZERO);
    if (!IsZero(alpha)) result = ScaledProduct(alpha, Read(x, i), Read(y, i));
    Write(z, i,
          FinishVector(epilogue, result,
                       UsesOld(epilogue) ? Read(z, i) : Broadcast(ZERO)));
  }
}

#if !COMPLEX

// (x, y) = (h11 x + h12 y, h21 x + h22 y)
INLINE void Transform(Strided x, Strided y, Real h11, Real h12, Real h21,
                      Real h22) {
  FOR_EACH_RUN (i, x) {
    const Vector old_x = Read(x, i);
    const Vector old_y = Read(y, i);
    Write(x, i, VectorAdd(VectorScale(h11, old_x), VectorScale(h12, old_y)));
    Write(y, i, VectorAdd(VectorScale(h21, old_x), VectorScale(h22, old_y)));
  }
}

kernel GROUP_SIZE(WORK_ITEMS) void Rot(MAP_PARAMETERS, Value beta) {
  Transform(Span(x_buffer, layout.x, layout), Span(y_buffer, layout.y, layout),
            alpha, beta, -beta, alpha);
}

// z is the flag, h11, h21, h12 and h22. The flag says which are implied.
kernel GROUP_SIZE(WORK_ITEMS) void Rotm(MAP_PARAMETERS,
                                        global Element* z_buffer,
                                        VectorLayout z_layout) {
  const Strided h = OpenVector(z_buffer, z_layout);
  const Real flag = ValueAt(h, 0);
  if (flag == -2) return;
  Transform(Span(x_buffer, layout.x, layout), Span(y_buffer, layout.y, layout),
            flag == 0 ? 1 : ValueAt(h, 1), flag > 0 ? 1 : ValueAt(h, 3),
            flag > 0 ? -1 : ValueAt(h, 2), flag == 0 ? 1 : ValueAt(h, 4));
}

#endif
