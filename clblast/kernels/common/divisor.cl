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

INLINE Real DividePart(Real a, Divisor divisor, bool takes_extremes) {
#ifdef LACKS_FMA
  // An emulated fma() is slower still, and on Mesa it does not link.
  return a / divisor.unscaled;
#else
  if (takes_extremes) a *= divisor.scale;
  const Real guess = a * divisor.reciprocal;
  const Real better =
      fma(fma(-divisor.scaled, guess, a), divisor.reciprocal, guess);
  // With an infinity about, the guess is right and its correction is NaN.
  return takes_extremes && isnan(better) ? guess : better;
#endif
}

INLINE Value DivideParts(Value a, Divisor divisor, bool takes_extremes) {
#if COMPLEX
  Real parts[2];
  parts[0] = a.x;
  parts[1] = a.y;
  const Real scale = MakeNumerators(divisor.smith, parts);
  return FromParts(DividePart(parts[0], divisor, takes_extremes) * scale,
                   DividePart(parts[1], divisor, takes_extremes) * scale);
#else
  return DividePart(a, divisor, takes_extremes);
#endif
}

INLINE Real DivideReal(Real a, Divisor divisor) {
  return DividePart(a, divisor, /*takes_extremes=*/true);
}

INLINE Value DivideBy(Value a, Divisor divisor) {
  return DivideParts(a, divisor, /*takes_extremes=*/true);
}

// A divisor for DivideOrNan(), and the way back.
INLINE Divisor ToQuick(Divisor divisor) {
  if (divisor.scale != 1) divisor.reciprocal = NAN;
  return divisor;
}
INLINE Divisor FromQuick(Divisor divisor) {
  divisor.reciprocal = 1 / divisor.scaled;
  return divisor;
}

// As DivideBy() in half of the time, but NaN if the divisor is near an end of
// the range, or an infinity takes part or comes out.
INLINE Value DivideOrNan(Value a, Divisor quick) {
  return DivideParts(a, quick, /*takes_extremes=*/false);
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
