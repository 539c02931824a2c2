// Solves a triangle of at most BLOCK unknowns for many right-hand sides. A
// group of WGS items shares the triangle. Each item has LANES columns of B at a
// time, in registers on a GPU.

#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/solve/triangle.cl"

// The row of B that goes with the unknown that is found `step`-th.
INLINE Strided RowOf(Matrix b, Matrix a, int step) {
  const Strided row = {Address(b, Unknown(a, step), 0), b.columns,
                       b.column_stride, false};
  return row;
}

INLINE Vector VectorDivide(Vector a, Value b) {
#if COMPLEX
  const Vector dividends = a;
  Vector quotients = a;
  UNROLL_ON_GPU for (int lane = 0; lane < LANES; ++lane) {
    SetLane(&quotients, lane, Divide(LaneOf(&dividends, lane), b));
  }
  return quotients;
#else
  a.part[0] /= b;
  return a;
#endif
}

kernel GROUP_SIZE(WGS) void SolveMatrix(global Element* a_buffer,
                                        MatrixLayout a_layout,
                                        global Element* b_buffer,
                                        MatrixLayout b_layout,
                                        long columns_per_group, Value alpha) {
  local Value staged[BLOCK][BLOCK];
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, 0);
  const Matrix b =
      Block(OpenMatrix(b_buffer, b_layout, 0, 0), 0,
            get_group_id(0) * columns_per_group, a.rows, columns_per_group);
  const int size = a.rows;
  StageTriangle(a, 0, size, staged);
  SYNCHRONIZE(WGS, CLK_LOCAL_MEM_FENCE);

  // On a GPU the loops have fixed bounds, so that they unroll.
  const int steps = CPU ? size : BLOCK;
  for (long column = get_local_id(0) * LANES; column < b.columns;
       column += WGS * LANES) {
    Vector x[BLOCK];
    UNROLL_ON_GPU for (int i = 0; i < steps; ++i) {
      x[i] = i < size ? VectorScale(alpha, Read(RowOf(b, a, i), column))
                      : Broadcast(ZERO);
    }
    UNROLL_ON_GPU for (int j = 0; j < steps; ++j) {
      if (j >= size) continue;
      const Vector found =
          Has(a, kUnitDiagonal) ? x[j] : VectorDivide(x[j], staged[j][j]);
      Write(RowOf(b, a, j), column, found);
      UNROLL_ON_GPU for (int i = j + 1; i < steps; ++i) {
        x[i] = VectorMultiplyAdd(found, Broadcast(-staged[j][i]), x[i]);
      }
    }
  }
}
