// A matrix instruction for a narrow type in plain OpenCL C, so that tests can
// run its kernel on any device. The instruction's file says, as its vendor's
// manual does, which lane holds each number of an operand, and in which place:
//
//   PlaceInA(row, p), PlaceInB(column, p)  with the row or the column of C

typedef struct {
  FragmentA a;
  FragmentB b;
} Lane;

#define EXCHANGE_WORDS (WORK_ITEMS * sizeof(Lane) / sizeof(uint))

INLINE Accumulator ProductOfSteps(ushort a, ushort b) {
#if INPUT_IS(Int8)
  return as_char2(a).x * as_char2(b).x + as_char2(a).y * as_char2(b).y;
#else
  return ToValue(a) * ToValue(b);
#endif
}

// Every work-item of the group calls this together.
INLINE void StandInMma(FragmentA a, FragmentB b, Accumulator* d,
                       local uint* exchange) {
  local Lane* lanes = (local Lane*)exchange + (LocalId() - LaneId());
  lanes[LaneId()].a = a;
  lanes[LaneId()].b = b;
  barrier(CLK_LOCAL_MEM_FENCE);
  NO_UNROLL for (int i = 0; i < RESULTS; ++i) {
    const int2 at = ResultPosition(i);
    NO_UNROLL for (int p = 0; p < MMA_K; ++p) {
      const int2 in_a = PlaceInA(at.x, p);
      const int2 in_b = PlaceInB(at.y, p);
      d[i] += ProductOfSteps(((const local ushort*)&lanes[in_a.x].a)[in_a.y],
                             ((const local ushort*)&lanes[in_b.x].b)[in_b.y]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}
