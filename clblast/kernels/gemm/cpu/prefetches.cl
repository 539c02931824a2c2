// What the tiles of a panel fetch for later ones. A core has only a few loads
// from far in flight, so asking for much at once stalls it as long as loading
// would. Spread between the multiply-adds, the wait is hidden.

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/vector.cl"

// The neighbouring cache lines that are asked for together.
#define BURST_LINES 4
#define MAX_BURSTS 512

typedef struct {
  const global Element* bursts[MAX_BURSTS];
  int count;
  int next;
  int steps;  // Of k, from one burst to the next.
} Prefetches;

INLINE void ClearPrefetches(Prefetches* prefetches) {
  prefetches->count = prefetches->next = 0;
}

// Lists one of `shares` parts of `m`, in the order of its memory.
OUTLINED void ListShare(const Matrix* m, uint share, uint shares,
                        Prefetches* prefetches) {
  const Matrix resolved = Resolve(*m);
  const Matrix stored =
      resolved.row_stride == 1 ? resolved : Transposed(resolved);
  if (stored.columns <= 0 || stored.row_stride != 1 || StoresNothing(stored)) {
    return;
  }
  const long columns = CEIL_DIV((uint)stored.columns, shares);
  const long end = min((share + 1) * columns, stored.columns);
  int count = prefetches->count;
  NO_UNROLL for (long j = share * columns; j < end; ++j) {
    const global Element* column = Address(stored, 0, j);
    NO_UNROLL for (long i = 0; i < stored.rows && count < MAX_BURSTS;
                   i += BURST_LINES * CACHE_LINE) {
      prefetches->bursts[count++] = column + i;
    }
  }
  prefetches->count = count;
}

// Spreads the list over `steps` of k. The microkernel takes two at a time, and
// with fewer than four the memory could not keep up.
INLINE void Spread(Prefetches* prefetches, int steps) {
  prefetches->steps = max(steps / max(prefetches->count, 1) & -2, 4);
}

INLINE bool HasBursts(const Prefetches* prefetches) {
  return prefetches->next < prefetches->count;
}

INLINE void PrefetchBurst(Prefetches* prefetches) {
  const global Element* burst = prefetches->bursts[prefetches->next++];
  UNROLL for (int i = 0; i < BURST_LINES; ++i) {
    PREFETCH_FOR_LATER(burst + i * CACHE_LINE);
  }
}
