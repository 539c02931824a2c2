// Solves a triangular system on a GPU, a segment of WORK_ITEMS unknowns at a
// time. Each right-hand side has work-groups of its own, and each work-item an
// equation. All take the last segment's unknowns out of their equations, and
// the first work-group then finds its own, CHUNK at a time.
//
// BURST  the chunks of the last segment whose loads are in flight together

#define SUPPORTS_PACKED 1
#define CPU 0
#define LANES 1

#include "clblast/kernels/common/divisor.cl"
#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/solve/chunks.cl"

// Unknowns count from the segment's first.
typedef struct {
  Divisor divisors[2 * CHUNK];  // Of two chunks, which take turns.
  Value found[2 * WORK_ITEMS];  // The last segment's unknowns, and this one's.
  Value slab[SLAB_SIZE];
} Shared;

// Adds each of the first `count` factors, times its unknown, to a sum of its
// own. For the others, zero times an infinity would spoil that.
INLINE void AddTerms(Reader reader, const Value* factors, int count,
                     const local Value* found, Value sums[CHUNK]) {
  if (reader.has_equation) {
    UNROLL for (int i = 0; i < CHUNK; ++i) {
      const Value next = MultiplyAdd(factors[i], found[CHUNK - 1 - i], sums[i]);
      sums[i] = i < count ? next : sums[i];
    }
    return;
  }
  const Value unknown = found[LocalId() % CHUNK];
  UNROLL for (int i = 0; i < CHUNK; ++i) {
    sums[i] = i < count ? MultiplyAdd(factors[i], unknown, sums[i]) : sums[i];
  }
}

// The sum of the terms that this work-item's equation has in the last segment,
// from unknown `chunk` on.
INLINE Value SumLastSegment(Reader reader, int chunk, local Shared* shared) {
  const local Value* found = shared->found + WORK_ITEMS;
  Value sums[CHUNK];
  UNROLL for (int i = 0; i < CHUNK; ++i) sums[i] = ZERO;
  Value factors[BURST * CHUNK];
  if (reader.count == 0) chunk = 0;
  // The chunks that follow a whole one are whole too.
  NO_UNROLL for (; chunk < 0; chunk += CHUNK) {
    if (chunk % (BURST * CHUNK) == 0 && IsWhole(reader, chunk)) break;
    FetchAny(reader, chunk, factors);
    AddTerms(reader, factors, StoredFactors(reader, chunk).y, found + chunk,
             sums);
  }
  NO_UNROLL for (; chunk < 0; chunk += BURST * CHUNK) {
    UNROLL FOR_EACH(b, BURST,
                    FetchWhole(reader, chunk + b * CHUNK, factors + b * CHUNK));
    FinishBurst();
    UNROLL FOR_EACH(b, BURST,
                    AddTerms(reader, factors + b * CHUNK, CHUNK,
                             found + chunk + b * CHUNK, sums));
  }
  Share(reader, sums, shared->slab);
  barrier(CLK_LOCAL_MEM_FENCE);
  Value total = ZERO;
  UNROLL for (int j = 0; j < CHUNK; ++j) total += OwnLine(shared->slab)[j];
  barrier(CLK_LOCAL_MEM_FENCE);
  return total;
}

// Also takes it out of the chunk's later equations.
INLINE Value FindUnknown(const local Value* corner, Divisor divisor, int q,
                         Value values[CHUNK]) {
  const Value found = DivideOrNan(values[q], divisor);
  UNROLL for (int r = 0; r < CHUNK; ++r) {
    if (r <= q) continue;
    values[r] = MultiplyAdd(-corner[r * SLAB_LINE + q], found, values[r]);
  }
  return found;
}

// Turns the chunk's values into its unknowns. One work-item finds them all,
// which is sooner than several telling each other.
INLINE void SolveChunk(int chunk, int band, local Shared* shared) {
  local Value* found = shared->found + WORK_ITEMS + chunk;
  const local Value* corner = SquareAt(shared->slab, chunk);
  const local Divisor* divisors = shared->divisors + (uint)chunk % (2 * CHUNK);
  Value values[CHUNK];
  UNROLL for (int q = 0; q < CHUNK; ++q) values[q] = found[q];
  UNROLL FOR_EACH(q, CHUNK,
                  values[q] = FindUnknown(corner, divisors[q], q, values));
  if (!IsNan(values[CHUNK - 1])) {
    UNROLL for (int q = 0; q < CHUNK; ++q) found[q] = values[q];
    return;
  }
  // That NaN may be of our own making: from the division, or from an infinity
  // that met a zero outside the band.
  NO_UNROLL for (int r = 0; r < CHUNK; ++r) {
    Value value = found[r];
    NO_UNROLL for (int q = max(0, r - band); q < r; ++q) {
      value = MultiplyAdd(-corner[r * SLAB_LINE + q], found[q], value);
    }
    found[r] = DivideBy(value, FromQuick(divisors[r]));
  }
}

// What is left of `value` without a chunk's terms from number `first` on.
INLINE Value TakeOut(const Value factors[CHUNK], const local Value* found,
                     int first, Value value) {
  // Two chains end sooner than one.
  Value rests[2];
  rests[0] = value;
  rests[1] = ZERO;
  UNROLL for (int j = 0; j < CHUNK; ++j) {
    if (j < first) continue;
    rests[j % 2] = MultiplyAdd(-factors[j], found[j], rests[j % 2]);
  }
  return rests[0] + rests[1];
}

// What a solver's work-item has loaded of its segment's triangle.
typedef struct {
  Value next[CHUNK];
  // Of its square on the diagonal, whose loads are the slowest to start.
  Value corner[CHUNK];
} Factors;

// Shares this work-item's factors of a chunk, and starts to load the next.
INLINE void Advance(Reader reader, int chunk, Divisor divisor, Factors* factors,
                    local Shared* shared) {
  const int id = LocalId(), next = chunk + CHUNK;
  if (id < chunk) return;
  Share(reader, factors->next, shared->slab);
  if (id < next) {
    shared->divisors[LocalId() % (2 * CHUNK)] = divisor;
  } else if (id < next + CHUNK) {
    UNROLL for (int i = 0; i < CHUNK; ++i) factors->next[i] =
        factors->corner[i];
  } else if (IsWhole(reader, next)) {
    FetchWhole(reader, next, factors->next);
  } else {
    FetchAny(reader, next, factors->next);
  }
}

// Finds the segment's `count` unknowns, given the value and the diagonal of
// this work-item's equation. While a chunk is solved, the other work-items
// prepare the next.
INLINE void SolveSegment(Reader reader, int count, Value value, Value diagonal,
                         Factors* factors, local Shared* shared) {
  const int id = LocalId();
  const Divisor divisor = ToQuick(MakeDivisor(diagonal));
  local Value* found = shared->found + WORK_ITEMS;
  Value own[CHUNK];
  NO_UNROLL for (int chunk = count > 0 ? -CHUNK : 0; chunk < count;
                 chunk += CHUNK) {
    const int next = chunk + CHUNK;
    if (id == 0 && chunk >= 0) SolveChunk(chunk, reader.band, shared);
    Advance(reader, next, divisor, factors, shared);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (id >= next && chunk >= 0) {
      // A constant spares a dense triangle the tests.
      const int first = id - chunk - reader.band;
      value = first <= 0 ? TakeOut(own, found + chunk, 0, value)
                         : TakeOut(own, found + chunk, first, value);
    }
    if (id >= next + CHUNK) {
      UNROLL for (int j = 0; j < CHUNK; ++j) own[j] = OwnLine(shared->slab)[j];
    } else if (id >= next) {
      found[id] = value;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
}

// For the equations from the segment's number `first` on.
INLINE void Eliminate(Matrix a, Strided x, long segment, int first,
                      local Shared* shared) {
  const int id = LocalId();
  const bool solves = first == 0;
  const int count = min((long)WORK_ITEMS, a.rows - segment - first);
  const Reader reader = OpenReader(a, segment, first, count);
  const long own = Unknown(a, segment + first + id);
  Value value = id < count ? ValueAt(x, own) : ZERO;
  const Value diagonal = solves && id < count && !Has(a, kUnitDiagonal)
                             ? Load(Address(a, own, own))
                             : ONE;
  const Value last_found =
      segment > 0 ? ValueAt(x, Unknown(a, segment - WORK_ITEMS + id)) : ZERO;
  Factors factors;
  if (solves) {
    FetchAny(reader, 0, factors.next);
    FetchAny(reader, id / CHUNK * CHUNK, factors.corner);
  }
  shared->found[id] = last_found;
  barrier(CLK_LOCAL_MEM_FENCE);

  const int known = segment > 0 ? min(reader.band, WORK_ITEMS) : 0;
  value -= SumLastSegment(reader, -CEIL_DIV(known, CHUNK) * CHUNK, shared);
  SolveSegment(reader, solves ? count : 0, value, diagonal, &factors, shared);
  if (id < count) {
    if (solves) value = shared->found[WORK_ITEMS + id];
    Store(Place(x, own), ConjugateIf(x.conjugated, value));
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// The next launch's solver waits for its loads one after the other. So the
// work-group that has the same equations now brings their factors to the cache,
// by loading diagonals 64 bytes apart. Returns bits, for compilers to keep.
INLINE uint Prefetch(Matrix a, long segment) {
  const int spacing = 64 / sizeof(Element);
  const long row = min(segment + WORK_ITEMS + LocalId(), a.rows - 1);
  const Matrix before = Block(AsLower(a), row, row, 1, 1);
  const int last = min(min(row - segment, Band(a)), (long)INT_MAX);
  uint bytes = 0;
#pragma unroll 8
  for (int i = 0; i < 2 * WORK_ITEMS; i += spacing) {
    const int distance = min(i + 1, last);
    bytes |= *(const global uchar*)Address(before, 0, -distance);
  }
  return bytes;
}

// Finds the unknowns from `begin` to `end`, of `count` vectors that start
// `x_stride` apart. With more work-groups than those, that is one segment.
kernel GROUP_SIZE(WORK_ITEMS) void SolveSegments(
    global Element* a_buffer, MatrixLayout a_layout, global Element* x_buffer,
    VectorLayout x_layout, long count, long x_stride, long begin, long end) {
  local Shared shared ALIGNED(16);
  const Matrix a = OpenMatrix(a_buffer, a_layout, 0, 0);
  const uint group = (uint)get_group_id(0) / (uint)count;
  x_layout.offset += (get_group_id(0) - group * count) * x_stride;
  // Conjugating both sides spares the factors.
  Strided x = OpenVector(x_buffer, x_layout);
  x.conjugated = Has(a, kConjugated);
  NO_UNROLL for (long segment = begin; segment < end; segment += WORK_ITEMS) {
    Eliminate(a, x, segment, group * WORK_ITEMS, &shared);
  }
  if (group == 1) {
    *(volatile local uint*)(shared.found + LocalId()) = Prefetch(a, begin);
  }
}
