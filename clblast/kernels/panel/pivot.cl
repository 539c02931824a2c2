// LAPACK's choice of a pivot: the largest |re| + |im|, and the first of equals.
// A NaN is never larger than what came before it, so it wins only on the
// diagonal.

#include "clblast/kernels/common/value.cl"

typedef struct {
  Bits size;
  Bits row;
} Candidate;

INLINE Candidate CandidateOf(Bits size, Bits row) {
  const Candidate candidate = {size, row};
  return candidate;
}

// Not a literal, which Mesa would keep in a buffer of constants.
#define NO_CANDIDATE CandidateOf(-1, -1)

INLINE Real SizeOf(Value a) {
  return COMPLEX ? fabs(fabs(RealPart(a)) + fabs(ImaginaryPart(a)))
                 : fabs(RealPart(a));
}

INLINE Candidate MakeCandidate(Value a, int row, int diagonal) {
  const Bits size = BitsOf(SizeOf(a));
  return CandidateOf(size > BitsOf(INFINITY) && row != diagonal ? 0 : size,
                     row);
}

INLINE Candidate Better(Candidate a, Candidate b) {
  const bool b_wins = b.size > a.size || (b.size == a.size && b.row < a.row);
  a.size = b_wins ? b.size : a.size;
  a.row = b_wins ? b.row : a.row;
  return a;
}

#ifdef WORK_ITEMS

// A work-group finds its best candidate a word at a time, by atomics, which
// GPUs' compilers turn into their sub-groups' own reductions.
typedef struct {
  int high;  // Of the size.
  uint low;  // The rest of a double's.
  uint row;
} Election;

// A barrier must follow before they are used, each once.
INLINE void OpenElections(local Election* elections, int count) {
  for (int i = LocalId(); i < count; i += WORK_ITEMS) {
    elections[i].high = -1;
    elections[i].low = 0;
    elections[i].row = -1;
  }
}

// These are for all work-items to call together.

INLINE bool IsLargestInGroup(Bits size, local Election* election) {
  const int high = size >> (DOUBLE ? 32 : 0);
  atomic_max(&election->high, high);
  barrier(CLK_LOCAL_MEM_FENCE);
  bool leads = high == election->high;
#if DOUBLE
  atomic_max(&election->low, leads ? (uint)size : 0);
  barrier(CLK_LOCAL_MEM_FENCE);
  leads = leads && (uint)size == election->low;
#endif
  return leads;
}

// A row of -1 is none.
INLINE int FirstRowInGroup(int row, local Election* election) {
  if (row >= 0) atomic_min(&election->row, (uint)row);
  barrier(CLK_LOCAL_MEM_FENCE);
  return election->row;
}

#define BEST_ROW_IN_GROUP(own, election)                                   \
  FirstRowInGroup(IsLargestInGroup((own).size, election) ? (own).row : -1, \
                  election)

#endif
