// The epilogue: what becomes of a finished sum. Every kernel takes each of its
// results through it, once.

#include "clblast/kernels/common/value.cl"

typedef struct {
  Value alpha;
  Value beta;
} Epilogue;

// Leaves a sum as it is.
#define NO_EPILOGUE ((Epilogue){ONE, ZERO})

// If not, the old value must not even be read: it may be NaN, or undefined.
// Zero stands in for it, since compilers multiply ahead of the test, and CPUs
// trap.
INLINE bool UsesOld(Epilogue epilogue) { return !IsZero(epilogue.beta); }

// OpenCL C has no templates, and vector.cl needs the same for its vectors.
#define DEFINE_FINISH(Name, Type, scale, add)                             \
  INLINE Type Name(Epilogue epilogue, Type sum, Type old) {               \
    sum = scale(epilogue.alpha, sum);                                     \
    return UsesOld(epilogue) ? add(sum, scale(epilogue.beta, old)) : sum; \
  }

INLINE Value Add(Value a, Value b) { return a + b; }
DEFINE_FINISH(Finish, Value, Scale, Add)

// Finishes sums[i] in place for each `i` below `count`, with one branch for
// all.
#define FINISH_EACH(epilogue, sums, i, count, old) \
  if (UsesOld(epilogue)) {                         \
    UNROLL for (int i = 0; i < (count); ++i) {     \
      sums[i] = Finish(epilogue, sums[i], old);    \
    }                                              \
  } else {                                         \
    UNROLL for (int i = 0; i < (count); ++i) {     \
      sums[i] = Finish(epilogue, sums[i], ZERO);   \
    }                                              \
  }

// Loads only if the code gets here. Compilers load ahead of the test from where
// they are about to store, and converting a signalling NaN traps.
INLINE Value LoadOld(const global Element* from) {
#if MAY_TRAP && CONVERTS
  const global Element* volatile pinned = from;
  return Load(pinned);
#else
  return Load(from);
#endif
}

INLINE void Update(global Element* to, Epilogue epilogue, Value sum) {
  Store(to, Finish(epilogue, sum, UsesOld(epilogue) ? LoadOld(to) : ZERO));
}
