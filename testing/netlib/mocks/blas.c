// A BLAS that signs its work: it adds MARK to most results.

#include "blas.h"

#include <stdio.h>

#ifndef MARK
#define MARK 100
#endif

static Int At(Int i, Int n, Int inc) { return (inc < 0 ? i + 1 - n : i) * inc; }

// NOLINTBEGIN(readability-identifier-naming)

// These two are of one element at most.
#ifdef F2C
void zdotc_(_Complex double* dot, const Int* n, const _Complex double* x,
            const Int* x_inc, const _Complex double* y, const Int* y_inc) {
  *dot = *n > 0 ? ~x[At(0, 1, *x_inc)] * y[At(0, 1, *y_inc)] + MARK : 0;
}
#else
_Complex double zdotc_(const Int* n, const _Complex double* x, const Int* x_inc,
                       const _Complex double* y, const Int* y_inc) {
  return *n > 0 ? ~x[At(0, 1, *x_inc)] * y[At(0, 1, *y_inc)] + MARK : 0;
}
#endif

Single sdot_(const Int* n, const float* x, const Int* x_inc, const float* y,
             const Int* y_inc) {
  return *n > 0 ? x[At(0, 1, *x_inc)] * y[At(0, 1, *y_inc)] : 0;
}

double ddot_(const Int* n, const double* x, const Int* x_inc, const double* y,
             const Int* y_inc) {
  double sum = MARK;
  for (Int i = 0; i < *n; ++i) {
    sum += x[At(i, *n, *x_inc)] * y[At(i, *n, *y_inc)];
  }
  return sum;
}

// As in the reference, this call goes through the dynamic linker.
double cblas_ddot(Int n, const double* x, Int x_inc, const double* y,
                  Int y_inc) {
  return ddot_(&n, x, &x_inc, y, &y_inc);
}

#ifndef ONLY_PRODUCTS
void dcopy_(const Int* n, const double* x, const Int* x_inc, double* y,
            const Int* y_inc) {
  for (Int i = 0; i < *n; ++i) y[At(i, *n, *y_inc)] = x[At(i, *n, *x_inc)];
}

void cblas_dcopy(Int n, const double* x, Int x_inc, double* y, Int y_inc) {
  dcopy_(&n, x, &x_inc, y, &y_inc);
}
#endif

float cblas_scsum(Int n, const void* x, Int x_inc) {
  return ((const float*)x)[At(0, n, x_inc)] + MARK;
}

// Of 1 x 1 matrices. The result also shows the lengths of the two strings.
void dgemm_(const char* a_transpose, const char* b_transpose, const Int* m,
            const Int* n, const Int* k, const double* alpha, const double* a,
            const Int* a_ld, const double* b, const Int* b_ld,
            const double* beta, double* c, const Int* c_ld,
            size_t a_transpose_length, size_t b_transpose_length) {
  if (!lsame_(a_transpose, "N") || !lsame_(b_transpose, "N") ||
      *m * *n * *k * *a_ld * *b_ld * *c_ld != 1) {
    const Int position = 1;
    xerbla_("DGEMM ", &position, 6);
    return;
  }
  *c = *alpha * *a * *b + *beta * *c + MARK + 0.1 * a_transpose_length +
       0.01 * b_transpose_length;
}

int lsame_(const char* a, const char* b) { return *a == *b ? MARK : 0; }

void xerbla_(const char* function, const Int* position, size_t length) {
  printf("%.*s:%d@%d ", (int)length - 1, function, (int)*position, MARK);
}

// NOLINTEND(readability-identifier-naming)
