// Division by a diagonal element on a GPU, where each quotient is waited for
// and a real division takes ten times as long. What depends on the divisor
// alone is done beforehand, and the rest has no branch. Exact quotients stay
// exact, and others are within a unit in the last place.

#ifndef CLBLAST_KERNELS_SOLVE_DIVISOR_CL_
#define CLBLAST_KERNELS_SOLVE_DIVISOR_CL_

#include "clblast/kernels/common/value.cl"

#if DOUBLE
#define FAR 0x1p900
#define RESCALE 0x1p200
#else
#define FAR 0x1p100f
#define RESCALE 0x1p60f
#endif

typedef struct ALIGNED(16) {
  Real scale;  // Keeps the reciprocal within range.
  Real scaled;
  Real reciprocal;
#if COMPLEX
  // For Smith's method, as in Divide().
  Real ratio;
  int is_turned;
#endif
} Divisor;

INLINE Divisor MakeDivisor(Value b) {
  Divisor divisor = {0};
#if COMPLEX
  divisor.is_turned = fabs(b.x) < fabs(b.y);
  if (divisor.is_turned) b = (Value)(b.y, -b.x);
  divisor.ratio = b.y == 0 ? 0 : b.y / b.x;
  b.x += b.y * divisor.ratio;
#endif
  const Real size = fabs(RealPart(b));
  divisor.scale = size > FAR ? 1 / RESCALE : size < 1 / FAR ? RESCALE : 1;
  divisor.scaled = RealPart(b) * divisor.scale;
  divisor.reciprocal = 1 / divisor.scaled;
  return divisor;
}

INLINE Real DivideReal(Real a, Divisor divisor) {
  a *= divisor.scale;
  const Real guess = a * divisor.reciprocal;
  const Real better =
      fma(fma(-divisor.scaled, guess, a), divisor.reciprocal, guess);
  // With an infinity about, the guess is right and its correction is NaN.
  return isnan(better) ? guess : better;
}

INLINE Value DivideBy(Value a, Divisor divisor) {
#if COMPLEX
  const Value turned = divisor.is_turned ? (Value)(a.y, -a.x) : a;
  const Value mixed = (Value)(turned.x + turned.y * divisor.ratio,
                              turned.y - turned.x * divisor.ratio);
  a = divisor.ratio == 0 ? turned : mixed;
#endif
  return FromParts(DivideReal(RealPart(a), divisor),
                   DivideReal(ImaginaryPart(a), divisor));
}

#endif  // CLBLAST_KERNELS_SOLVE_DIVISOR_CL_
