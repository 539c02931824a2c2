// Division by a diagonal element on a GPU, where each quotient is waited for
// and a real division takes ten times as long. What depends on the divisor
// alone is done beforehand, and the rest has no branch. Exact quotients stay
// exact, and others are within a unit in the last place.

#include "clblast/kernels/common/complex_divisor.cl"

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
  Real unscaled;
#if COMPLEX
  ComplexDivisor smith;  // The rest is for its denominator.
  Value filler;          // In place of padding.
#endif
} Divisor;

INLINE Divisor MakeDivisor(Value b) {
  Divisor divisor;
#if COMPLEX
  divisor.smith = MakeComplexDivisor(b);
  divisor.filler = ZERO;
  b.x = divisor.smith.denominator;
#endif
  const Real size = fabs(RealPart(b));
  divisor.unscaled = RealPart(b);
  divisor.scale = size > FAR ? 1 / RESCALE : size < 1 / FAR ? RESCALE : 1;
  divisor.scaled = RealPart(b) * divisor.scale;
  divisor.reciprocal = 1 / divisor.scaled;
  return divisor;
}

INLINE Real DivideReal(Real a, Divisor divisor) {
#ifdef LACKS_FMA
  // An emulated fma() is slower still, and on Mesa it does not link.
  return a / divisor.unscaled;
#else
  a *= divisor.scale;
  const Real guess = a * divisor.reciprocal;
  const Real better =
      fma(fma(-divisor.scaled, guess, a), divisor.reciprocal, guess);
  // With an infinity about, the guess is right and its correction is NaN.
  return isnan(better) ? guess : better;
#endif
}

INLINE Value DivideBy(Value a, Divisor divisor) {
#if COMPLEX
  Real parts[2];
  parts[0] = a.x;
  parts[1] = a.y;
  const Real scale = MakeNumerators(divisor.smith, parts);
  return FromParts(DivideReal(parts[0], divisor) * scale,
                   DivideReal(parts[1], divisor) * scale);
#else
  return DivideReal(a, divisor);
#endif
}

// For the square root of a positive number, which is its `unscaled`.
INLINE Divisor MakeRootDivisor(Real square) {
#ifdef LACKS_FMA
  return MakeDivisor(FromReal(sqrt(square)));
#else
  Divisor divisor = MakeDivisor(ONE);
  divisor.reciprocal = rsqrt(square);
  const Real guess = square * divisor.reciprocal;
  const Real better =
      fma(fma(-guess, guess, square), divisor.reciprocal / 2, guess);
  divisor.scaled = divisor.unscaled = isinf(square) ? square : better;
  return divisor;
#endif
}
