// What the tiles of a panel fetch of B for later ones. A core has only a few
// loads from far in flight, so asking for much at once stalls it as long as
// loading would. Spread between the multiply-adds, the wait is hidden.

#include "clblast/kernels/common/matrix.cl"
#include "clblast/kernels/common/vector.cl"

// The neighbouring cache lines that are asked for together.
#define BURST_LINES 4
#define MAX_BURSTS 128

typedef struct {
  const global Element* bursts[MAX_BURSTS];
  int count;
  int next;
  int steps;  // Of k, from one burst to the next.
} Prefetches;

// Lists one of `shares` parts of `m`, in the order of its memory, to be spread
// over `steps` of k.
OUTLINED void ListShare(const Matrix* m, uint share, uint shares, int steps,
                        Prefetches* prefetches) {
  const Matrix resolved = Resolve(*m);
  const Matrix stored =
      resolved.row_stride == 1 ? resolved : Transposed(resolved);
  const long columns = stored.row_stride == 1 && !StoresNothing(stored)
                           ? CEIL_DIV((uint)stored.columns, shares)
                           : 0;
  const long end = min((share + 1) * columns, stored.columns);
  int count = 0;
  NO_UNROLL for (long j = share * columns; j < end; ++j) {
    const global Element* column = Address(stored, 0, j);
    NO_UNROLL for (long i = 0; i < stored.rows && count < MAX_BURSTS;
                   i += BURST_LINES * CACHE_LINE) {
      prefetches->bursts[count++] = column + i;
    }
  }
  prefetches->count = count;
  prefetches->next = 0;
  // The microkernel takes two steps at a time. With fewer than four, the memory
  // could not keep up.
  prefetches->steps = max(steps / max(count, 1) & -2, 4);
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
