// Each keeps NaN, has its limits at the infinities, and on a CPU overflows
// nowhere on the way.

#include "clblast/kernels/common/value.cl"

#if !COMPLEX

#if DOUBLE
#define LITERAL(digits) digits
#else
#define LITERAL(digits) digits##f
#endif

// Unlike fmax() and fmin(), these keep NaN.
INLINE Real AtLeast(Real x, Real least) { return isless(x, least) ? least : x; }
INLINE Real AtMost(Real x, Real most) { return isless(most, x) ? most : x; }

// From here down, the factor beside x is zero, and must not meet an infinity.
#define FAR_LEFT (-1000)

INLINE Real Relu(Real x) { return AtLeast(x, 0); }

INLINE Real Tanh(Real x) { return tanh(x); }

INLINE Real Sigmoid(Real x) {
  // NVIDIA documents these to two ulps, and they are several times as fast. An
  // overflow does no harm there.
#if defined(__NV_CL_C_VERSION) && !DOUBLE
  return native_recip(1 + native_exp2(-M_LOG2E_F * x));
#else
  const Real small = exp(-fabs(x));
  return (signbit(x) ? small : 1) / (1 + small);
#endif
}

INLINE Real Silu(Real x) { return AtLeast(x, FAR_LEFT) * Sigmoid(x); }

INLINE Real Gelu(Real x) {
  x = AtLeast(x, FAR_LEFT);
  return x *
         (LITERAL(0.5) + LITERAL(0.5) * erf(x * LITERAL(0.70710678118654752)));
}

// (1 + tanh(u)) / 2 is the sigmoid of 2 u.
INLINE Real GeluTanh(Real x) {
  x = AtLeast(x, FAR_LEFT);
  const Real near = MAY_TRAP ? AtMost(x, -FAR_LEFT) : x;
  const Real twice_root_of_2_over_pi = LITERAL(1.5957691216057307);
  return x * Sigmoid(near * (twice_root_of_2_over_pi + twice_root_of_2_over_pi *
                                                           LITERAL(0.044715) *
                                                           (near * near)));
}

#endif
