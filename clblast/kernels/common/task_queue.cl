// How a CPU's cores share a launch: each work-group takes pieces of work from a
// queue until it is empty. The last tasks come in ever smaller pieces, so that
// fast and slow cores finish together. The pieces are the same in every run,
// and so are the results, whichever core takes which.

#include "clblast/kernels/common/matrix.cl"

// The twin of QueueLayout in task_queue.h.
typedef struct {
  long tasks;
  long cut_tasks;
  long max_pieces;
  long counter;
} QueueLayout;

#define QUEUE_PARAMETERS global long *counters, QueueLayout queue

// One of the `count` pieces of a task. That is a power of two, or 0 at the end.
typedef struct {
  uint task;
  int index;
  long count;
} Piece;

INLINE Piece TakePiece(QUEUE_PARAMETERS) {
  long ticket = atomic_inc((volatile global uint*)(counters + queue.counter));
  long first = 0;
  NO_UNROLL for (int halvings = 0; first < queue.tasks; ++halvings) {
    // Each size leaves half as many tasks to the smaller ones as the last did.
    const long count = 1 << halvings;
    const long left =
        count < queue.max_pieces ? queue.cut_tasks >> halvings : 0;
    const long end = queue.tasks - left, task = first + (ticket >> halvings);
    if (task < end) return (Piece){task, ticket & (count - 1), count};
    ticket -= (end - first) * count;
    first = end;
  }
  return (Piece){0, 0, 0};
}

INLINE Piece NextPiece(QUEUE_PARAMETERS, bool is_first) {
  return queue.counter < 0 ? (Piece){get_group_id(0), 0, is_first}
                           : TakePiece(counters, queue);
}

#define FOR_EACH_PIECE(piece)                                    \
  NO_UNROLL for (Piece piece = NextPiece(counters, queue, true); \
                 piece.count > 0; piece = NextPiece(counters, queue, false))

// Part `index` of `count` of `size` lines, which are cut only between `unit`s.
// It may be empty.
INLINE Range PartOfLines(long size, long unit, int index, long count) {
  const long units = CEIL_DIV(size, unit);
  return (Range){min(size, CEIL_DIV(units * index, count) * unit),
                 min(size, CEIL_DIV(units * (index + 1), count) * unit)};
}
