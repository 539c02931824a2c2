// Times the Netlib library against the host's BLAS and LAPACK alone, transfers
// included.
//
//   netlib [ROUTINE]... [SIZE | MxNxK]...
//
// The two take turns on the same arrays, and each time is the median of its
// turns. To find the threshold for a machine, set CLBLAST_NETLIB_MIN_SIZE=0.

#include <dlfcn.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <random>
#include <string>
#include <vector>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "clblast_netlib_c.h"

// NOLINTBEGIN(readability-identifier-naming): these are LAPACK's.
extern "C" {
void dpotrf_(const char* triangle, const int* n, double* a, const int* lda,
             int* info, size_t triangle_length);
void dgesv_(const int* n, const int* nrhs, double* a, const int* lda,
            int* pivots, double* b, const int* ldb, int* info);
void dgeqrf_(const int* m, const int* n, double* a, const int* lda, double* tau,
             double* work, const int* work_size, int* info);
}
// NOLINTEND(readability-identifier-naming)

namespace {

struct Shape {
  int m, n, k;
};

struct Times {
  double host, ours;
};

template <typename Function>
Function* Host(const char* file, const char* name) {
  // Its calls to itself must not come to us.
  void* library = dlopen(file, RTLD_NOW | RTLD_LOCAL | RTLD_DEEPBIND);
  void* function = library == nullptr ? nullptr : dlsym(library, name);
  if (function == nullptr) {
    std::fprintf(stderr, "There is no %s with %s.\n", file, name);
    std::exit(EXIT_FAILURE);
  }
  return reinterpret_cast<Function*>(function);
}

template <typename T>
std::vector<T> Random(size_t rows, size_t columns, T bound = 1) {
  std::minstd_rand engine;
  std::uniform_real_distribution<T> distribution(-bound, bound);
  std::vector<T> values(rows * columns);
  for (T& value : values) value = distribution(engine);
  return values;
}

double Median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

// `call` makes one call to the function that it is given. LAPACK's overwrite
// their matrix, which `restore` then puts back, outside the time.
template <typename Function, typename Call>
Times Compare(const char* name, Function* ours, const Call& call,
              const std::function<void()>& restore = nullptr) {
  Function* host =
      Host<Function>(restore ? "liblapack.so.3" : "libblas.so.3", name);
  const auto seconds = [&](Function* function, int calls) {
    if (restore) restore();
    const auto start = std::chrono::steady_clock::now();
    for (int i = 0; i < calls; ++i) call(function);
    const auto stop = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(stop - start).count() / calls;
  };
  seconds(ours, 1);
  // A turn takes about a millisecond or more, and all turns about a second.
  const double estimate = seconds(host, 1);
  const int calls = restore ? 1 : std::max(1e-3 / estimate, 1.0);
  const int turns = std::clamp(0.4 / (estimate * calls), 5.0, 101.0);
  std::vector<double> host_times, our_times;
  for (int turn = 0; turn < turns; ++turn) {
    host_times.push_back(seconds(host, calls));
    our_times.push_back(seconds(ours, calls));
  }
  return {Median(host_times), Median(our_times)};
}

// With beta = 1, so that C travels both ways.
template <typename T, typename Function>
Times Gemm(const char* name, Function* ours, Shape s) {
  const std::vector<T> a = Random<T>(s.m, s.k);
  const std::vector<T> b = Random<T>(s.k, s.n);
  std::vector<T> c = Random<T>(s.m, s.n);
  return Compare(name, ours, [&](Function* gemm) {
    gemm(CblasColMajor, CblasNoTrans, CblasNoTrans, s.m, s.n, s.k, 1, a.data(),
         s.m, b.data(), s.k, 1, c.data(), s.m);
  });
}

Times Sgemm(Shape s) { return Gemm<float>("cblas_sgemm", cblas_sgemm, s); }
Times Dgemm(Shape s) { return Gemm<double>("cblas_dgemm", cblas_dgemm, s); }

Times Dsyrk(Shape s) {
  const std::vector<double> a = Random<double>(s.n, s.k);
  std::vector<double> c = Random<double>(s.n, s.n);
  return Compare("cblas_dsyrk", cblas_dsyrk, [&](auto* syrk) {
    syrk(CblasColMajor, CblasLower, CblasNoTrans, s.n, s.k, 1, a.data(), s.n, 1,
         c.data(), s.n);
  });
}

Times Dtrsm(Shape s) {
  // Close to the identity, so that B stays in range.
  const std::vector<double> a = Random<double>(s.m, s.m, 1e-9);
  std::vector<double> b = Random<double>(s.m, s.n);
  return Compare("cblas_dtrsm", cblas_dtrsm, [&](auto* trsm) {
    trsm(CblasColMajor, CblasLeft, CblasLower, CblasNoTrans, CblasUnit, s.m,
         s.n, 1, a.data(), s.m, b.data(), s.m);
  });
}

// `call` gets the function, a copy of `matrix`, and `info`.
template <typename Function, typename Call>
Times CompareLapack(const char* name, Function* ours,
                    const std::vector<double>& matrix, const Call& call) {
  std::vector<double> a;
  return Compare(
      name, ours,
      [&](Function* function) {
        int info = 0;
        call(function, a.data(), &info);
        if (info == 0) return;
        std::fprintf(stderr, "%s has an info of %d.\n", name, info);
        std::exit(EXIT_FAILURE);
      },
      [&] { a = matrix; });
}

Times Dpotrf(Shape s) {
  std::vector<double> definite = Random<double>(s.n, s.n);
  for (size_t i = 0; i < definite.size(); i += s.n + 1) definite[i] += s.n + 1;
  return CompareLapack("dpotrf_", dpotrf_, definite,
                       [&](auto* potrf, double* a, int* info) {
                         potrf("L", &s.n, a, &s.n, info, 1);
                       });
}

// With one right-hand side.
Times Dgesv(Shape s) {
  const int one = 1;
  std::vector<int> pivots(s.n);
  return CompareLapack("dgesv_", dgesv_, Random<double>(s.n, s.n),
                       [&](auto* gesv, double* a, int* info) {
                         std::vector<double> b(s.n, 1);
                         gesv(&s.n, &one, a, &s.n, pivots.data(), b.data(),
                              &s.n, info);
                       });
}

Times Dgeqrf(Shape s) {
  const int work_size = 256 * s.n;  // Enough for any usual block.
  std::vector<double> tau(s.n), work(work_size);
  return CompareLapack("dgeqrf_", dgeqrf_, Random<double>(s.m, s.n),
                       [&](auto* geqrf, double* a, int* info) {
                         geqrf(&s.m, &s.n, a, &s.m, tau.data(), work.data(),
                               &work_size, info);
                       });
}

bool Parse(const char* word, Shape& s) {
  std::vector<std::string> sides = absl::StrSplit(word, 'x');
  if (sides.size() == 1) sides = {word, word, word};
  return sides.size() == 3 && absl::SimpleAtoi(sides[0], &s.m) &&
         absl::SimpleAtoi(sides[1], &s.n) && absl::SimpleAtoi(sides[2], &s.k) &&
         std::min({s.m, s.n, s.k}) > 0;
}

}  // namespace

int main(int argc, char** argv) {
  const std::map<std::string, Times (*)(Shape)> known = {
      {"sgemm", Sgemm},   {"dgemm", Dgemm}, {"dsyrk", Dsyrk},  {"dtrsm", Dtrsm},
      {"dpotrf", Dpotrf}, {"dgesv", Dgesv}, {"dgeqrf", Dgeqrf}};
  std::vector<std::string> routines;
  std::vector<Shape> shapes;
  for (int i = 1; i < argc; ++i) {
    if (Shape shape = {}; Parse(argv[i], shape)) {
      shapes.push_back(shape);
    } else if (known.count(argv[i]) != 0) {
      routines.emplace_back(argv[i]);
    } else {
      std::fprintf(stderr,
                   "Usage: %s [sgemm] [dgemm] [dsyrk] [dtrsm] [dpotrf] [dgesv] "
                   "[dgeqrf] [SIZE | MxNxK]...\n",
                   argv[0]);
      return EXIT_FAILURE;
    }
  }
  if (routines.empty()) routines = {"sgemm", "dgemm"};
  if (shapes.empty()) {
    for (int size = 8; size <= 8192; size *= 2) {
      shapes.push_back({size, size, size});
      if (const int between = size / 2 * 3; between < 8192) {
        shapes.push_back({between, between, between});
      }
    }
  }

  std::printf("routine     m     n     k     host (us)     ours (us)  speed\n");
  for (const std::string& routine : routines) {
    for (const Shape& shape : shapes) {
      const Times times = known.at(routine)(shape);
      std::printf("%-7s %5d %5d %5d %13.3f %13.3f %6.2f%s\n", routine.c_str(),
                  shape.m, shape.n, shape.k, times.host * 1e6, times.ours * 1e6,
                  times.host / times.ours,
                  times.ours > 1.1 * times.host + 50e-9 ? "  slower" : "");
      std::fflush(stdout);
    }
  }
  return EXIT_SUCCESS;
}
