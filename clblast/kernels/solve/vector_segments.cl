// Solves a triangular system on a GPU, a segment of WORK_ITEMS unknowns at a
// time. Each right-hand side has work-groups of its own. The first finds the
// segment's unknowns, and the others take the last segment's out of later
// equations.
//
// A work-group goes through its equations in chunks. WAYS work-items add up the
// known terms of each, and then the chunk's own CHUNK unknowns are found.

#define SUPPORTS_PACKED 1
#define CPU 0
#define LANES 1

#include "clblast/kernels/common/divisor.cl"
#include "clblast/kernels/common/strided.cl"
#include "clblast/kernels/solve/triangle.cl"

#define WAYS (WORK_ITEMS / CHUNK)
// A work-item's share of an equation's terms in two segments.
#define TERMS (2 * CHUNK)

// Equations and unknowns count from the segment's first.
typedef struct {
  Value found[2 * WORK_ITEMS];  // The last segment's unknowns, and this one's.
  Divisor divisors[CHUNK];
  Value corner[CHUNK][CHUNK];  // A chunk's own factors, by unknown.
  Value values[CHUNK];
  Value sums[CHUNK][WAYS + 1];
} Shared;

// This work-item's equation in a chunk, and its way. Neighbours read
// neighbouring addresses.
INLINE int2 PlaceInChunk(Matrix a) {
  const uint id = LocalId();
  const bool is_by_columns = a.row_stride == 1 && a.row_growth == 0;
  return is_by_columns ? (int2)(id % CHUNK, id / CHUNK)
                       : (int2)(id / WAYS, id % WAYS);
}

// A work-item's terms of an equation are WAYS apart, from unknown `last` back.
typedef struct {
  int last;
  int count;  // Before those, they are out of the band, or taken out already.
} Terms;

INLINE void LoadFactors(Terms terms, int equation, const global Element* from,
                        long stride, long growth, Value factors[TERMS]) {
  UNROLL for (int i = 0; i < TERMS; ++i) {
    const bool is_earlier =
        i * WAYS >= CHUNK || terms.last - i * WAYS < equation;
    factors[i] = i < terms.count && is_earlier ? Load(from) : ZERO;
    from += stride;
    stride += growth;
  }
}

// Starts to load the factors of the chunk from equation `first` on. Zeros stand
// in for those that are not stored.
INLINE Terms Fetch(Matrix a, long segment, int first, Value factors[TERMS]) {
  const int2 place = PlaceInChunk(a);
  const int equation = first + place.x;
  const int earliest = max(equation - (int)min(Band(a), (long)INT_MAX),
                           segment > 0 ? -WORK_ITEMS : 0);
  const int last = (first < WORK_ITEMS ? first + CHUNK : 0) - WAYS + place.y;
  const Terms terms = {last, segment + equation < a.rows && last >= earliest
                                 ? (uint)(last - earliest) / WAYS + 1
                                 : 0};
  const long row = Unknown(a, segment + equation);
  const long column = Unknown(a, segment + last);
  const long step = IsLower(a) ? -WAYS : WAYS;
  if (a.row_growth == 0 && a.column_growth == 0) {
    LoadFactors(terms, equation,
                a.data + row * a.row_stride + column * a.column_stride,
                step * a.column_stride, 0, factors);
  } else {
    const Matrix rest = Block(a, row, column, 1, 1);
    LoadFactors(
        terms, equation, rest.data,
        step * rest.column_stride + a.column_growth * (step * (step - 1) / 2),
        a.column_growth * (WAYS * WAYS), factors);
  }
  return terms;
}

// Shares this work-item's sum of the terms whose unknowns come before `known`,
// and the factors of its others.
INLINE void ShareTerms(int2 place, Terms terms, const Value factors[TERMS],
                       int known, local Shared* shared) {
  Value sum = ZERO;
  UNROLL for (int i = 0; i < TERMS; ++i) {
    const int unknown = terms.last - i * WAYS;
    const bool is_known = i * WAYS >= CHUNK || unknown < known;
    if (!is_known) shared->corner[unknown - known][place.x] = factors[i];
    // Zero times an infinity would spoil the sum.
    const Value found = is_known && i < terms.count
                            ? shared->found[WORK_ITEMS + unknown]
                            : ZERO;
    sum = MultiplyAdd(is_known ? factors[i] : ZERO, found, sum);
  }
  shared->sums[place.x][place.y] = sum;
}

// Also takes it out of the chunk's later equations.
INLINE Value FindUnknown(const local Shared* shared, int q, int band,
                         Value values[CHUNK]) {
  const Value found = DivideBy(values[q], shared->divisors[q]);
  UNROLL for (int r = 0; r < CHUNK; ++r) {
    if (r <= q) continue;
    const Value rest = MultiplyAdd(-shared->corner[q][r], found, values[r]);
    values[r] = r - q > band ? values[r] : rest;
  }
  return found;
}

// One work-item finds them all, which is sooner than several telling each
// other.
INLINE void SolveCorner(int band, local Shared* shared, local Value* found) {
  Value values[CHUNK];
  UNROLL for (int q = 0; q < CHUNK; ++q) values[q] = shared->values[q];
  UNROLL FOR_EACH(q, CHUNK, values[q] = FindUnknown(shared, q, band, values));
  UNROLL for (int q = 0; q < CHUNK; ++q) found[q] = values[q];
}

// Takes the known terms out of `count` equations from `first` on, and solves
// them if they are the segment's own. Each work-item has the value of one.
INLINE void Eliminate(Matrix a, Strided x, long segment, int first, int count,
                      local Shared* shared) {
  const int id = LocalId();
  const bool solves = first == 0;
  Value factors[TERMS];
  Terms terms = Fetch(a, segment, first, factors);
  const long own = Unknown(a, segment + first + id);
  Value value = id < count ? ValueAt(x, own) : ZERO;
  const Divisor divisor =
      MakeDivisor(solves && id < count && !Has(a, kUnitDiagonal)
                      ? Load(Address(a, own, own))
                      : ONE);
  shared->found[id] =
      segment > 0 ? ValueAt(x, Unknown(a, segment - WORK_ITEMS + id)) : ZERO;
  barrier(CLK_LOCAL_MEM_FENCE);

  NO_UNROLL for (int chunk = 0; chunk < count; chunk += CHUNK) {
    ShareTerms(PlaceInChunk(a), terms, factors, solves ? chunk : 0, shared);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (chunk + CHUNK < count) {
      terms = Fetch(a, segment, first + chunk + CHUNK, factors);
    }
    if (id >= chunk && id < chunk + CHUNK) {
      UNROLL for (int way = 0; way < WAYS; ++way) {
        value -= shared->sums[id - chunk][way];
      }
      shared->values[id - chunk] = value;
      shared->divisors[id - chunk] = divisor;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (solves && id == 0) {
      local Value* found = shared->found + WORK_ITEMS + chunk;
      // A constant spares a dense triangle the tests.
      Band(a) >= CHUNK ? SolveCorner(CHUNK, shared, found)
                       : SolveCorner(Band(a), shared, found);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
  if (id < count) {
    if (solves) value = shared->found[WORK_ITEMS + id];
    Store(Place(x, own), ConjugateIf(x.conjugated, value));
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
}

// Finds the unknowns from `begin` to `end`, of `count` vectors that start
// `x_stride` apart. With more work-groups than those, that is one segment, and
// each further one has LATER equations of a vector.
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
  const int first = group == 0 ? 0 : WORK_ITEMS + (group - 1) * LATER;
  const long most = group == 0 ? WORK_ITEMS : LATER;
  NO_UNROLL for (long segment = begin; segment < end; segment += WORK_ITEMS) {
    Eliminate(a, x, segment, first, min(most, a.rows - segment - first),
              &shared);
  }
}
