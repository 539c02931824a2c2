// Finishes a product that was cut along k: adds the slices in a fixed order and
// writes C. A group has ROWS elements, and shares their slices out WAYS ways.

#include "clblast/kernels/gemm/epilogue.cl"

kernel GROUP_SIZE(ROWS* WAYS) void SumSlices(
    const global uchar* scratch, long first_byte, long slices,
    global Element* c, MatrixLayout c_layout, const global long* table,
    Value alpha, long alpha_table, Value beta, long beta_table) {
  local Value sums[WAYS][ROWS];
  const int x = LocalId() % ROWS;
  const int way = LocalId() / ROWS;
  const uint size = c_layout.rows * c_layout.columns;
  const uint groups_per_item = CEIL_DIV(size, ROWS);
  const uint item = (uint)get_group_id(0) / groups_per_item;
  const uint element = (uint)get_group_id(0) % groups_per_item * ROWS + x;
  const uint row = element % (uint)c_layout.rows;
  const uint column = element / (uint)c_layout.rows;

  const Output output = {OpenMatrix(c, c_layout, table, item),
                         BatchScalar(alpha, table, alpha_table, item),
                         BatchScalar(beta, table, beta_table, item), false};
  const bool is_needed = element < size && IsStored(output.c, row, column) &&
                         !(IsZero(output.alpha) && IsOne(output.beta));
  Value sum = ZERO;
  if (is_needed) {
    const global Value* from = (const global Value*)(scratch + first_byte) +
                               item * slices * size + element;
#pragma unroll 8
    for (int slice = way; slice < slices; slice += WAYS) {
      sum += from[(long)slice * size];
    }
  }
  if (WAYS > 1) {
    sums[way][x] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (!is_needed || way > 0) return;
  for (int other = 1; other < WAYS; ++other) sum += sums[other][x];
  StoreResult(output, row, column, sum);
}
