// Solves a triangular system with one right-hand side, in one group of WGS
// items. It finds BLOCK unknowns in local memory, takes them out of the later
// equations, and goes on.

#define SUPPORTS_PACKED 1
#define LANES 1
#define CPU 0

#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/solve/triangle.cl"

#define BOTH_FENCES (CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

INLINE void Substitute(Matrix a, int size, local Value staged[BLOCK][BLOCK],
                       local Value* values) {
  // In round j, unknown j - 1 is final, and unknown j becomes so.
  for (int j = 0; j < size; ++j) {
    for (int i = j + get_local_id(0); i < size; i += WGS) {
      Value value = values[i];
      if (j > 0 && i - (j - 1) <= Band(a)) {
        value = MultiplyAdd(-staged[j - 1][i], values[j - 1], value);
      }
      values[i] = i == j && !Has(a, kUnitDiagonal) ? Divide(value, staged[j][j])
                                                   : value;
    }
    SYNCHRONIZE(WGS, CLK_LOCAL_MEM_FENCE);
  }
}

INLINE void Eliminate(Matrix a, Strided x, long first, int size,
                      const local Value* values) {
  const long end = min(a.rows, first + size + Band(a));
  for (long i = first + size + get_local_id(0); i < end; i += WGS) {
    global Element* to = Place(x, Unknown(a, i));
    Value value = Load(to);
#pragma unroll 8
    for (int j = max(0L, i - Band(a) - first); j < size; ++j) {
      value = MultiplyAdd(-Coefficient(a, i, first + j), values[j], value);
    }
    Store(to, value);
  }
}

kernel GROUP_SIZE(WGS) void SolveVector(global Element* a_buffer,
                                        MatrixLayout a_layout,
                                        global Element* x_buffer,
                                        VectorLayout x_layout) {
  local Value staged[BLOCK][BLOCK];
  local Value values[BLOCK];
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, 0);
  const Strided x = OpenVector(x_buffer, x_layout);
  for (long first = 0; first < a.rows; first += BLOCK) {
    const int size = min((long)BLOCK, a.rows - first);
    StageTriangle(a, first, size, staged);
    for (int i = get_local_id(0); i < size; i += WGS) {
      values[i] = ValueAt(x, Unknown(a, first + i));
    }
    SYNCHRONIZE(WGS, CLK_LOCAL_MEM_FENCE);
    Substitute(a, size, staged, values);
    for (int i = get_local_id(0); i < size; i += WGS) {
      Store(Place(x, Unknown(a, first + i)), values[i]);
    }
    Eliminate(a, x, first, size, values);
    SYNCHRONIZE(WGS, BOTH_FENCES);
  }
}
