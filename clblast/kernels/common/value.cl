// A program's types, and their arithmetic. The host defines REAL, PARTS (2 for
// complex numbers), and the encodings INPUT and OUTPUT of types.cl.
//
//   Real           float or double
//   Value          what kernels compute with: a Real, or a pair of them
//   Element        what the operands' buffers hold
//   OutputElement  what the result's buffer holds

// POCL on 32-bit x86 misplaces a kernel's argument that is aligned to 8 bytes.
#ifdef __i386__
#pragma pack(4)
#endif

#include "clblast/kernels/common/types.cl"

#define BYTES_OF_float 4
#define BYTES_OF_double 8
#define DOUBLE (PASTE(BYTES_OF_, REAL) == 8)
#define COMPLEX (PARTS == 2)
#define INPUT_IS(encoding) (PASTE(INPUT, _NUMBER) == encoding##_NUMBER)
#define OUTPUT_IS(encoding) (PASTE(OUTPUT, _NUMBER) == encoding##_NUMBER)
// Whether an element differs from the value that it stands for.
#define CONVERTS (!INPUT_IS(Plain))
#define OUTPUT_CONVERTS (!OUTPUT_IS(Plain))
#define HAS_ONE_TYPE (PASTE(INPUT, _NUMBER) == PASTE(OUTPUT, _NUMBER))

#define INLINE __attribute__((always_inline)) static inline
// For the body of a large CPU kernel. POCL makes three entries for a kernel,
// and compiles what is inlined into each.
#define OUTLINED __attribute__((noinline)) static
#define NO_UNROLL _Pragma("unroll 1")
#define GROUP_SIZE(work_items)                            \
  __attribute__((reqd_work_group_size(work_items, 1, 1))) \
  VECTORISING(work_items) ATTRIBUTES
#define ALIGNED(bytes) __attribute__((aligned(bytes)))

// Intel's CPU compiler would vectorise even across a group of one work-item.
// Costing that copy can trap, and its many times larger arrays go on a heap
// that exit() frees under a running kernel. It leaves a kernel alone whose hint
// is a vector type. The default is int.
#ifdef INTEL_CPU
#define VECTORISING(work_items) \
  __attribute__((vec_type_hint( \
      __typeof__(__builtin_choose_expr((work_items) == 1, (float8)0, 0)))))
#else
#define VECTORISING(work_items)
#endif

// What else a kernel tells its compiler.
#ifdef INTEL_SUB_GROUP_SIZE
#define ATTRIBUTES \
  __attribute__((intel_reqd_sub_group_size(INTEL_SUB_GROUP_SIZE)))
#elif !defined(ATTRIBUTES)
#define ATTRIBUTES
#endif

// FOR_EACH is for a loop that indexes registers and has a long body. A compiler
// that ignores the pragma would leave it rolled, and so gets it written out.
#ifdef IGNORES_UNROLL
#define UNROLL
#define TURN(i, number, count, statement) \
  if ((number) < (count)) {               \
    const int i = number;                 \
    statement;                            \
  }
#define FOUR_TURNS(i, first, count, statement) \
  TURN(i, first, count, statement)             \
  TURN(i, first + 1, count, statement)         \
  TURN(i, first + 2, count, statement)         \
  TURN(i, first + 3, count, statement)
#define FOR_EACH(i, count, statement) \
  FOUR_TURNS(i, 0, count, statement)  \
  FOUR_TURNS(i, 4, count, statement)  \
  FOUR_TURNS(i, 8, count, statement)  \
  FOUR_TURNS(i, 12, count, statement) \
  if ((count) > 16)                   \
    for (int i = 16; i < (count); ++i) statement
#else
#define UNROLL _Pragma("unroll")
#define FOR_EACH(i, count, statement) \
  for (int i = 0; i < (count); ++i) statement
#endif

// A barrier that a work-group of one work-item does without: CPU compilers take
// long over each.
#define SYNCHRONIZE(work_items, fences) \
  if ((work_items) > 1) barrier(fences)

#define PASTE_EXPANDED(a, b) a##b
#define PASTE(a, b) PASTE_EXPANDED(a, b)
#define CEIL_DIV(value, step) (((value) + (step)-1) / (step))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

// A GPU must unroll a loop over registers to keep them there. A CPU, on which
// the macro CPU is 1, has a stack and a slow compiler.
#if CPU
#define UNROLL_ON_GPU NO_UNROLL
#define FOR_EACH_ON_GPU(i, count, statement) \
  NO_UNROLL for (int i = 0; i < (count); ++i) statement
#else
#define UNROLL_ON_GPU UNROLL
#define FOR_EACH_ON_GPU(i, count, statement) \
  UNROLL FOR_EACH(i, count, statement)
#endif

// Intel's vectoriser for CPUs loses stores if a local ID is divided as a
// size_t.
INLINE uint LocalId(void) { return get_local_id(0); }

// Follows a burst of loads, and keeps the compiler from saving registers by
// making them one at a time.
INLINE void FinishBurst(void) { mem_fence(CLK_LOCAL_MEM_FENCE); }

// A launch that must do nothing: see runtime/save_binaries.h.
INLINE bool IsRehearsal(void) { return get_work_dim() == 2; }

#if DOUBLE
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#define BITS long
#else
#define BITS int
#endif

// CPUs can trap floating-point exceptions, and GPUs cannot.
#if defined(__x86_64__) || defined(__aarch64__) || defined(INTEL_CPU)
#define MAY_TRAP 1
#else
#define MAY_TRAP 0
#endif

// A bool in a struct of longs, where it must leave no padding: Mesa keeps a
// struct with padding in memory.
typedef long Flag;

typedef REAL Real;
#if COMPLEX
typedef PASTE(REAL, 2) Value;
typedef PASTE(REAL, 4) ValuePair;
#else
typedef REAL Value;
typedef PASTE(REAL, 2) ValuePair;
#endif

// Without their signs, the bits of Reals are in the order of their sizes.
typedef BITS Bits;
#define AS_TYPE(type, x) PASTE(as_, type)(x)
INLINE Bits BitsOf(Real x) { return AS_TYPE(BITS, x); }

#include "clblast/kernels/common/narrow.cl"

#define ELEMENT PASTE(INPUT, _ELEMENT)
#define LOAD_ELEMENTS PASTE(INPUT, _LOAD)
#define STORE_ELEMENTS PASTE(INPUT, _STORE)
typedef ELEMENT Element;
typedef PASTE(OUTPUT, _ELEMENT) OutputElement;

INLINE Value Load(const global Element* from) {
  return LOAD_ELEMENTS(global, , from);
}

INLINE void Store(global Element* to, Value value) {
  STORE_ELEMENTS(global, , value, to);
}

INLINE Value ToValue(Element element) {
  return LOAD_ELEMENTS(private, , &element);
}

INLINE Element ToElement(Value value) {
  Element element;
  STORE_ELEMENTS(private, , value, &element);
  return element;
}

INLINE Value LoadOutput(const global OutputElement* from) {
  return PASTE(OUTPUT, _LOAD)(global, , from);
}

INLINE void StoreOutput(global OutputElement* to, Value value) {
  PASTE(OUTPUT, _STORE)(global, , value, to);
}

#if COMPLEX

INLINE Value FromParts(Real real, Real imaginary) {
  return (Value)(real, imaginary);
}
INLINE Real RealPart(Value a) { return a.x; }
INLINE Real ImaginaryPart(Value a) { return a.y; }
INLINE Value Conjugate(Value a) { return (Value)(a.x, -a.y); }
INLINE Value Multiply(Value a, Value b) {
  return (Value)(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}
INLINE Value MultiplyAdd(Value a, Value b, Value sum) {
  sum.x += a.x * b.x;
  sum.y += a.x * b.y;
  sum.x -= a.y * b.y;
  sum.y += a.y * b.x;
  return sum;
}

#else

INLINE Value FromParts(Real real, Real imaginary) { return real; }
INLINE Real RealPart(Value a) { return a; }
INLINE Real ImaginaryPart(Value a) { return 0; }
INLINE Value Conjugate(Value a) { return a; }
INLINE Value Multiply(Value a, Value b) { return a * b; }
// Not fma(), which devices without the instruction emulate slowly.
INLINE Value MultiplyAdd(Value a, Value b, Value sum) { return a * b + sum; }

#endif

INLINE Value FromReal(Real real) { return FromParts(real, 0); }

#define ZERO FromReal(0)
#define ONE FromReal(1)
// Fills lanes whose results are never stored. Arithmetic on a quiet NaN raises
// no exception, as zero times an infinity would. An ordered comparison does.
#define SPARE FromParts(NAN, NAN)

INLINE bool IsZero(Value a) {
  return RealPart(a) == 0 && ImaginaryPart(a) == 0;
}
INLINE bool IsOne(Value a) { return RealPart(a) == 1 && ImaginaryPart(a) == 0; }
// The size of the larger part, as bits, which compare quietly even if NaN.
INLINE Bits SizeBits(Value a) {
  return max(BitsOf(fabs(RealPart(a))), BitsOf(fabs(ImaginaryPart(a))));
}
INLINE Value ConjugateIf(bool condition, Value a) {
  return condition ? Conjugate(a) : a;
}

// A factor that is multiplied only if the code gets here. Compilers take no
// account of traps, and would multiply ahead of a test.
INLINE Value Pinned(Value factor) {
#if MAY_TRAP
  volatile Real imaginary = ImaginaryPart(factor);
  return FromParts(RealPart(factor), imaginary);
#else
  return factor;
#endif
}

// Work-items that share a CPU's vector all take both sides of a branch, and the
// idle ones read zero from Pinned().
INLINE Value SpareIfIdle(Value pinned) {
  return MAY_TRAP && ImaginaryPart(pinned) == 0 ? SPARE : pinned;
}

// Multiplies by alpha or beta. A real factor scales each part alone, so that
// 1 * (inf, 0) is not NaN.
INLINE Value Scale(Value factor, Value a) {
  return ImaginaryPart(factor) == 0 ? RealPart(factor) * a
                                    : Multiply(SpareIfIdle(Pinned(factor)), a);
}

INLINE bool IsNan(Value a) {
  return isnan(RealPart(a)) || isnan(ImaginaryPart(a));
}

// a / b, alone and only if the code gets here. Compilers also divide in
// vectors with idle lanes.
INLINE Real Quotient(Real a, Real b) {
#if MAY_TRAP
  volatile Real pinned = b;
  pinned = a / pinned;
  return pinned;
#else
  return a / b;
#endif
}

// The scalar of a batch entry: from the plan's table, unless `index` is
// negative.
INLINE Value BatchScalar(Value shared, const global long* table, long index,
                         long entry) {
  return index < 0 ? shared : *(const global Value*)(table + index + 2 * entry);
}
