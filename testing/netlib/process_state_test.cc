// Signals and floating-point modes are as the program left them.

#include <gtest/gtest.h>
#include <pthread.h>

#include <cerrno>
#include <cfenv>
#include <csignal>
#include <cstdlib>
#include <functional>
#include <limits>
#include <thread>
#include <tuple>
#include <vector>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "clblast_netlib_c.h"
#include "testing/netlib/opencl_spy.h"
#include "testing/netlib/own_process.h"

namespace clblast::testing {
namespace {

const Variables kFrom1 = {{"CLBLAST_NETLIB_MIN_SIZE", "1"}};

volatile std::sig_atomic_t caught = 0;

void Catch(int signal) { caught = signal; }

// It ends us, and is in a library where the program has no handler. _exit would
// not be: AddressSanitizer replaces it.
const sighandler_t kDriversHandler = std::_Exit;

double Multiply(double a, double b) {
  double c = 0;
  cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 1, 1, 1, 1, &a, 1, &b,
              1, 0, &c, 1);
  return c;
}

// For each signal: its handler, its flags, and whether it is blocked.
auto Signals() {
  sigset_t mask;
  pthread_sigmask(SIG_SETMASK, nullptr, &mask);
  std::vector<std::tuple<sighandler_t, int, int>> signals;
  for (int signal = 1; signal < NSIG; ++signal) {
    struct sigaction action = {};
    sigaction(signal, nullptr, &action);
    const int flags = action.sa_flags & (SA_NODEFER | SA_ONSTACK | SA_RESTART |
                                         SA_RESETHAND | SA_SIGINFO);
    signals.emplace_back(action.sa_handler, flags, sigismember(&mask, signal));
  }
  stack_t stack;
  sigaltstack(nullptr, &stack);
  return std::tuple(signals, stack.ss_sp, stack.ss_flags);
}

// With no GPU OpenCL only starts, and with one it builds a program too.
TEST(ProcessState, SignalsAreLeftAsTheyWere) {
  for (const bool is_gpu : {false, true}) {
    ExpectPass(kFrom1, kSilence, [&] {
      spy.is_gpu = is_gpu;
      std::signal(SIGUSR1, Catch);
      const auto before = Signals();
      EXPECT_EQ(Multiply(2, 3), 6);
      EXPECT_EQ(spy.launches > 0, is_gpu);
      EXPECT_EQ(Signals(), before);
      std::raise(SIGUSR1);
      EXPECT_EQ(caught, SIGUSR1);
    });
  }
}

TEST(ProcessState, ASignalDuringTheStartReachesTheProgramsHandler) {
  ExpectPass(kFrom1, kSilence, [] {
    std::signal(SIGUSR1, Catch);
    spy.on_start = [] {
      std::signal(SIGUSR1, kDriversHandler);
      std::raise(SIGUSR1);
    };
    EXPECT_EQ(Multiply(2, 3), 6);
    EXPECT_EQ(caught, SIGUSR1);
  });
}

TEST(ProcessState, AHandlerThatADriverSetsLaterGoesAndTheProgramsStays) {
  ExpectPass(kAlways, kSilence, [] {
    EXPECT_EQ(Multiply(2, 3), 6);
    spy.on_launch = [] {
      std::signal(SIGRTMIN + 1, kDriversHandler);
      std::thread([] { std::signal(SIGUSR2, Catch); }).join();
    };
    EXPECT_EQ(Multiply(2, 3), 6);
    EXPECT_EQ(std::signal(SIGRTMIN + 1, SIG_DFL), SIG_DFL);
    EXPECT_EQ(std::signal(SIGUSR2, SIG_DFL), &Catch);
  });
}

TEST(ProcessState, SoAreTheModesThatADriverSets) {
  ExpectPass(kFrom1, kSilence, [] {
    spy.on_start = [] { std::fesetround(FE_DOWNWARD); };
    errno = EDOM;
    EXPECT_EQ(Multiply(2, 3), 6);
    EXPECT_EQ(errno, EDOM);
    EXPECT_EQ(std::fegetround(), FE_TONEAREST);
  });
}

TEST(ProcessState, ChoosingRaisesNoFlag) {
  ExpectPass({}, kSilence, [] {
    // The size of this product is not a whole number.
    const std::vector<double> ones(15, 1);
    std::vector<double> c(15);
    std::feclearexcept(FE_ALL_EXCEPT);
    cblas_dgemm(CblasColMajor, CblasNoTrans, CblasNoTrans, 2, 3, 5, 1,
                ones.data(), 2, ones.data(), 5, 0, c.data(), 2);
    EXPECT_EQ(std::fetestexcept(FE_ALL_EXCEPT), 0);
    EXPECT_EQ(c[0], 5);
  });
}

TEST(ProcessState, TheHostRoundsInTheCallersDirection) {
  ExpectPass(kFrom1, kSilence, [] {
    spy.is_gpu = true;
    constexpr double kUlp = std::numeric_limits<double>::epsilon();
    // The exact products are 1 + 2 ulp + ulp^2, and 1 - ulp^2.
    std::fesetround(FE_UPWARD);
    EXPECT_EQ(Multiply(1 + kUlp, 1 + kUlp), 1 + 3 * kUlp);
    for (const int mode : {FE_DOWNWARD, FE_TOWARDZERO}) {
      std::fesetround(mode);
      EXPECT_EQ(Multiply(1 + kUlp, 1 - kUlp), 1 - kUlp / 2);
      EXPECT_EQ(std::fegetround(), mode);
    }
    EXPECT_EQ(spy.launches, 0);
    std::fesetround(FE_TONEAREST);
    EXPECT_EQ(Multiply(1 + kUlp, 1 + kUlp), 1 + 2 * kUlp);
    EXPECT_GT(spy.launches, 0);
  });
}

#ifdef __x86_64__
TEST(ProcessState, TheHostFlushesToZeroIfTheCallerDoes) {
  ExpectPass(kAlways, "flushes to zero", [] {
    constexpr double kSmallest = std::numeric_limits<double>::min();
    constexpr unsigned kDenormalsAreZero = 0x40;
    const unsigned modes = _mm_getcsr();
    _mm_setcsr(modes | _MM_FLUSH_ZERO_ON);
    const double flushed = Multiply(kSmallest, 0.5);
    _mm_setcsr(modes | kDenormalsAreZero);
    const double ignored = Multiply(kSmallest / 2, 4);
    _mm_setcsr(modes);
    EXPECT_EQ(flushed, 0);
    EXPECT_EQ(ignored, 0);
    EXPECT_EQ(spy.launches, 0);
  });
}
#endif

}  // namespace
}  // namespace clblast::testing
