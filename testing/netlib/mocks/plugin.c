// Calls a BLAS in the ways that plug-ins do. Each function returns one number.

#ifndef _GNU_SOURCE
#define _GNU_SOURCE  // NOLINT(bugprone-reserved-identifier)
#endif

#include <dlfcn.h>
#include <pthread.h>

#include "blas.h"

typedef double DotFunction(Int, const double*, Int, const double*, Int);

// Their dot product is 11, or 10 with one of them backwards.
static const double kX[] = {1, 2};
static const double kY[] = {3, 4};
static const Int kOne = 1;

// The compiler makes this a jump, so the return address is not in the plug-in.
double Tail(void) { return cblas_ddot(2, kX, 1, kY, 1); }

double Backwards(void) { return cblas_ddot(2, kX, -1, kY, 1); }

#ifdef WITH_POINTERS
// For the program to call, as f2py and Cython hand them out.
DotFunction* const kTable = cblas_ddot;
DotFunction* copied;

__attribute__((constructor)) static void Copy(void) { copied = cblas_ddot; }
#endif

#ifdef WITH_THREAD
static double early;

static void* Work(void* unused) {
  early = Tail();
  return unused;
}

// The dynamic linker holds its lock all the while.
__attribute__((constructor)) static void WaitForWork(void) {
  pthread_t thread;
  pthread_create(&thread, NULL, Work, NULL);
  pthread_join(thread, NULL);
}

double Early(void) { return early; }
#endif

double LookedUp(void) {
  DotFunction* dot = (DotFunction*)dlsym(RTLD_DEFAULT, "cblas_ddot");
  return dot(2, kX, 1, kY, 1) + 0.5;
}

static double Multiply(const char* a_transpose, size_t length) {
  double c = 5;
  dgemm_(a_transpose, "No", &kOne, &kOne, &kOne, &kX[1], &kY[0], &kOne, &kY[1],
         &kOne, &kX[0], &c, &kOne, length, 2);
  return c;
}

// 29 on a device.
double Product(void) { return Multiply("Nope", 4); }

double Illegal(void) { return Multiply("?", 1); }

double Same(void) { return lsame_("A", "A"); }

// 6 anywhere.
double SingleDot(void) {
  const float x = 2, y = 3;
  return sdot_(&kOne, &x, &kOne, &y, &kOne);
}

// (1 - 2i) (3 + 4i) is 11 - 2i, so 9 on a device.
double ComplexDot(void) {
  const _Complex double x = __builtin_complex(1.0, 2.0);
  const _Complex double y = __builtin_complex(3.0, 4.0);
  _Complex double dot = 0;
#ifdef F2C
  zdotc_(&dot, &kOne, &x, &kOne, &y, &kOne);
#else
  dot = zdotc_(&kOne, &x, &kOne, &y, &kOne);
#endif
  return __real__ dot + __imag__ dot;
}

#ifndef ONLY_STANDARD
// 2 on a device.
double Sum(void) {
  const float x[] = {2, 3};
  return cblas_scsum(1, x, 1);
}
#endif
