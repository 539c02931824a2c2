// Gives this thread the default floating-point mode until it goes out of scope:
// rounding to nearest, subnormals kept, and no traps. Then the thread has its
// own mode and exception flags back.
//
// Planning and a driver's compiler both compute on the caller's thread, where
// any library may have left any mode behind.

#ifndef CLBLAST_CORE_FLOAT_MODE_H_
#define CLBLAST_CORE_FLOAT_MODE_H_

#ifdef __x86_64__
#include <xmmintrin.h>
#else
#include <cfenv>
#endif

namespace clblast::internal {

class DefaultFloatMode {
 public:
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

#ifdef __x86_64__
  // <cfenv> would also save the unused x87 unit, at a tenth of a call's time.
  DefaultFloatMode() {
    _mm_setcsr((callers_ & _MM_EXCEPT_MASK) | _MM_MASK_MASK);
  }
  ~DefaultFloatMode() { _mm_setcsr(callers_); }

 private:
  const unsigned callers_ = _mm_getcsr();
#else
  DefaultFloatMode() {
    std::fegetenv(&callers_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&callers_); }

 private:
  std::fenv_t callers_;
#endif
};

}  // namespace clblast::internal

#endif  // CLBLAST_CORE_FLOAT_MODE_H_
