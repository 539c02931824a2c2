// The element-wise routines. A group of WGS items takes a span of the vectors,
// LANES elements an item at a time.

#include "clblast/kernels/common/strided.cl"

typedef struct {
  VectorLayout x;
  VectorLayout y;
  VectorLayout z;
  long span;
  long groups_per_item;
  long first_item;
  long alpha_table;
} MapLayout;

#define MAP_PARAMETERS                                                      \
  global Element *x_buffer, global Element *y_buffer,                       \
      global Element *z_buffer, const global long *table, MapLayout layout, \
      Value alpha, Value beta

// Loops over the starts of this item's runs in `span`.
#define FOR_EACH_RUN(i, span) \
  for (long i = get_local_id(0) * LANES; i < (span).size; i += WGS * LANES)

INLINE long BatchItem(MapLayout layout) {
  return layout.first_item +
         (uint)get_group_id(0) / (uint)layout.groups_per_item;
}

// This group's part of a vector.
INLINE Strided Span(global Element* buffer, VectorLayout vector,
                    MapLayout layout, const global long* table) {
  uint group = get_group_id(0);
  if (vector.batch_table >= 0) {
    buffer += table[vector.batch_table + BatchItem(layout)];
    group %= (uint)layout.groups_per_item;
  }
  return Slice(OpenVector(buffer, vector), group * layout.span, layout.span);
}

INLINE Vector Times(Vector a, Vector b) {
#if COMPLEX
  return VectorMultiplyAdd(a, b, Broadcast(ZERO));
#else
  a.part[0] *= b.part[0];
  return a;
#endif
}

kernel GROUP_SIZE(WGS) void Swap(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout, table);
  const Strided y = Span(y_buffer, layout.y, layout, table);
  FOR_EACH_RUN (i, x) {
    const Vector old_x = Read(x, i);
    Write(x, i, Read(y, i));
    Write(y, i, old_x);
  }
}

kernel GROUP_SIZE(WGS) void Scal(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout, table);
  FOR_EACH_RUN (i, x) Write(x, i, Times(Broadcast(alpha), Read(x, i)));
}

kernel GROUP_SIZE(WGS) void Copy(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout, table);
  const Strided y = Span(y_buffer, layout.y, layout, table);
  FOR_EACH_RUN (i, x) Write(y, i, Read(x, i));
}

kernel GROUP_SIZE(WGS) void Axpy(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout, table);
  const Strided y = Span(y_buffer, layout.y, layout, table);
  if (layout.alpha_table >= 0) {
    alpha = BatchScalar(alpha, table, layout.alpha_table, BatchItem(layout));
  }
  if (IsZero(alpha)) return;
  FOR_EACH_RUN (i, x) {
    Write(y, i, VectorMultiplyAdd(Read(x, i), Broadcast(alpha), Read(y, i)));
  }
}

kernel GROUP_SIZE(WGS) void Had(MAP_PARAMETERS) {
  const Strided x = Span(x_buffer, layout.x, layout, table);
  const Strided y = Span(y_buffer, layout.y, layout, table);
  const Strided z = Span(z_buffer, layout.z, layout, table);
  FOR_EACH_RUN (i, z) {
    Vector result = Broadcast(ZERO);
    if (!IsZero(alpha)) {
      result = Times(VectorScale(alpha, Read(x, i)), Read(y, i));
    }
    if (!IsZero(beta)) {
      result = VectorAdd(result, VectorScale(beta, Read(z, i)));
    }
    Write(z, i, result);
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

kernel GROUP_SIZE(WGS) void Rot(MAP_PARAMETERS) {
  Transform(Span(x_buffer, layout.x, layout, table),
            Span(y_buffer, layout.y, layout, table), alpha, beta, -beta, alpha);
}

// z is the flag, h11, h21, h12 and h22. The flag says which are implied.
kernel GROUP_SIZE(WGS) void Rotm(MAP_PARAMETERS) {
  const Strided h = OpenVector(z_buffer, layout.z);
  const Real flag = ValueAt(h, 0);
  if (flag == -2) return;
  Transform(Span(x_buffer, layout.x, layout, table),
            Span(y_buffer, layout.y, layout, table),
            flag == 0 ? 1 : ValueAt(h, 1), flag > 0 ? 1 : ValueAt(h, 3),
            flag > 0 ? -1 : ValueAt(h, 2), flag == 0 ? 1 : ValueAt(h, 4));
}

#endif
