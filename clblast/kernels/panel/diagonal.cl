// Small jobs along a matrix's diagonal, each for one work-group.

#include "clblast/kernels/common/complex_divisor.cl"
#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/panel/pivot.cl"

kernel GROUP_SIZE(WORK_ITEMS) void FindZero(global Element* a_buffer,
                                            MatrixLayout a_layout,
                                            global int* info,
                                            MatrixLayout info_layout) {
  local Election election;
  const long entry = get_group_id(0);
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, entry);
  int own = -1;
  for (long i = LocalId(); i < min(a.rows, a.columns); i += WORK_ITEMS) {
    if (own < 0 && IsZero(*Address(a, i, i))) own = i;
  }
  OpenElections(&election, 1);
  barrier(CLK_LOCAL_MEM_FENCE);
  const int row = FirstRowInGroup(own, &election);
  if (LocalId() == 0) info[OffsetOf(info_layout, 0, entry)] = row + 1;
}

kernel GROUP_SIZE(WORK_ITEMS) void SetReciprocals(global Element* tau_buffer,
                                                  MatrixLayout tau_layout,
                                                  global Element* a_buffer,
                                                  MatrixLayout a_layout) {
  const Matrix taus = OpenMatrix(tau_buffer, tau_layout, 0, 0);
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, 0);
  for (long i = LocalId(); i < taus.rows; i += WORK_ITEMS) {
    const Value tau = PlainAt(taus, i, 0);
    const Value reciprocal = Divide(ONE, IsZero(tau) ? ONE : tau);
    *Address(a, i, i) = IsZero(tau) ? FromReal(INFINITY) : reciprocal;
  }
}
