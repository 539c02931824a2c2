// OpenBLAS or MKL, by the Fortran names. A batch is a loop of calls.

#include <algorithm>
#include <array>
#include <cctype>
#include <chrono>
#include <complex>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <filesystem>
#include <fstream>
#include <new>
#include <string>
#include <thread>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "benchmarks/libraries/library.h"
#include "benchmarks/libraries/shared_object.h"
#include "benchmarks/libraries/signatures.h"

namespace clblast::benchmarks {
namespace {

using std::tuple;

struct Free {
  void operator()(unsigned char* memory) const { std::free(memory); }
};
using Buffers = std::array<std::unique_ptr<unsigned char, Free>, 3>;

std::string FortranName(const Problem& problem) {
  const std::string function = problem.routine->function;
  const char letter = std::tolower(testing::LetterOf(problem.precision));
  return letter + function.substr(0, function.find("StridedBatched")) + "_";
}

template <typename T>
struct Dialect {
  static constexpr T kFactors[] = {0, 1};

  const SharedObject& blas;
  const Buffers& buffers;
  std::deque<int>& integers;  // Fortran takes everything by address.
  const Problem& problem;
  size_t item;  // Of the batch.

  T* At(Slot slot) const { return reinterpret_cast<T*>(buffers[slot].get()); }
  int* Integer(size_t value) const { return &integers.emplace_back(value); }

  using Letter = tuple<const char*>;
  tuple<> Spell(Layout) const { return {}; }
  Letter Spell(Transpose op) const { return op == Transpose::kNo ? "N" : "T"; }
  Letter Spell(Side side) const { return side == Side::kLeft ? "L" : "R"; }
  Letter Spell(Triangle t) const { return t == Triangle::kLower ? "L" : "U"; }
  Letter Spell(Diagonal d) const { return d == Diagonal::kUnit ? "U" : "N"; }
  tuple<int*> Spell(size_t size) const { return Integer(size); }
  tuple<const T*> Spell(Factor factor) const {
    return &kFactors[factor.is_one];
  }
  tuple<T*, int*> Spell(Vector x) const { return {At(x.slot), Integer(1)}; }
  tuple<T*, int*> Spell(Matrix a) const { return {At(a.slot), Integer(a.ld)}; }
  tuple<T*, int*> Spell(Batch a) const {
    return {At(a.first.slot) + item * a.stride, Integer(a.first.ld)};
  }
  tuple<> Spell(BatchCount) const { return {}; }
  tuple<> Spell(Destination) const { return {}; }
  tuple<> Spell(ResultFirst) const { return {}; }
  tuple<> Spell(ResultLast) const { return {}; }

  template <typename... Arguments>
  Call operator()(Arguments... arguments) const {
    const std::string name = FortranName(problem);
    if constexpr ((std::is_same_v<Arguments, ResultLast> || ...)) {
      return [call = blas.BindAll<T>(name, Spell(arguments)...),
              result = At(kOut)] {
        *result = call();
        return 0;
      };
    } else {
      return [call = blas.BindAll<void>(name, Spell(arguments)...)] {
        call();
        return 0;
      };
    }
  }
};

// In this process, with the caller. Zero if the system does not tell.
int RunningThreads() {
  int count = 0;
  std::error_code ignored;
  for (const auto& thread :
       std::filesystem::directory_iterator("/proc/self/task", ignored)) {
    std::string line;
    std::getline(std::ifstream(thread.path() / "stat"), line);
    if (line.find(") R ") != std::string::npos) ++count;
  }
  return count;
}

class HostBlas : public Library {
 public:
  HostBlas(std::string name, SharedObject object)
      : name_(std::move(name)), object_(object) {}

 private:
  std::string name() const override { return name_; }

  // SGEMM, or for one column SGEMV.
  Problem Nearest(const Problem& matmul) const override {
    const Kind kind = matmul.n == 1 ? Kind::kGemv : Kind::kGemm;
    Problem problem = matmul;
    problem.routine =
        &*std::find_if(Routines().begin(), Routines().end(),
                       [&](const Routine& one) { return one.kind == kind; });
    if (kind == Kind::kGemv) {
      std::tie(problem.m, problem.n) = tuple(matmul.k, matmul.m);
    }
    return problem;
  }

  // Aligned as OpenCL's buffers are.
  void Allocate(Slot slot, size_t bytes) override {
    buffers_[slot].reset();
    void* memory = nullptr;
    if (posix_memalign(&memory, 128, bytes) != 0) throw std::bad_alloc();
    buffers_[slot].reset(static_cast<unsigned char*>(memory));
  }
  void Write(Slot slot, const void* source, size_t bytes) override {
    std::memcpy(buffers_[slot].get(), source, bytes);
  }
  void Repeat(Slot slot, size_t offset, size_t bytes) override {
    std::memcpy(buffers_[slot].get() + offset, buffers_[slot].get(), bytes);
  }
  void CopyToOut(size_t bytes) override {
    std::memcpy(buffers_[kOut].get(), buffers_[kA].get(), bytes);
  }

  Bytes ReadOut(size_t offset, size_t bytes) override {
    const unsigned char* const first = buffers_[kOut].get() + offset;
    return {first, first + bytes};
  }

  Call Prepare(const Problem& problem) override {
    integers_.clear();
    if (problem.batch == 1) return PrepareItem(problem, 0);
    std::vector<Call> items;
    items.reserve(problem.batch);
    for (size_t item = 0; item < problem.batch; ++item) {
      items.push_back(PrepareItem(problem, item));
    }
    return [items = std::move(items)] {
      for (const Call& item : items) item();
      return 0;
    };
  }

  Call PrepareLapack(const Problem& problem, size_t item) {
    const std::string name = FortranName(problem);
    int *m = &integers_.emplace_back(problem.equation().out.rows),
        *n = &integers_.emplace_back(problem.n),
        *info = &integers_.emplace_back();
    void *a = buffers_[kOut].get() +
              item * (problem.BufferBytes(kOut) / problem.batch),
         *scalars = buffers_[kB].get();
    std::function<void()> call =
        object_.Bind<void>(name, m, n, a, m, scalars, info);
    if (problem.IsCholesky()) {
      call = object_.Bind<void>(name, "L", n, a, m, info, size_t{1});
    } else if (problem.routine->kind == Kind::kGeqrf) {
      work_.resize(256 * problem.n);
      call = object_.Bind<void>(name, m, n, a, m, scalars, work_.data(),
                                &integers_.emplace_back(work_.size()), info);
    }
    return [call, info] {
      call();
      return *info;
    };
  }

  Call PrepareItem(const Problem& problem, size_t item) {
    if (problem.IsFactorisation()) return PrepareLapack(problem, item);
    return testing::WithType(problem.precision, [&](auto zero) -> Call {
      using T = decltype(zero);
      if constexpr (std::is_same_v<T, half>) {
        throw std::runtime_error("has no half precision");
      } else {
        return Bind(problem,
                    Dialect<T>{object_, buffers_, integers_, problem, item});
      }
    });
  }

  void Wait() override {}

  // Its idle threads spin for a tenth of a second or two.
  void Rest() override {
    for (int waits = 0; waits < 150 && RunningThreads() != 1; ++waits) {
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }
  }

  std::string name_;
  SharedObject object_;
  Buffers buffers_;
  // What the prepared call points to.
  std::deque<int> integers_;
  std::vector<testing::Complex> work_;
};

}  // namespace

std::unique_ptr<Library> LoadOpenBlas() {
  const SharedObject object = {"libopenblas.so.0"};
  if (!object.is_loaded()) return nullptr;
  return std::make_unique<HostBlas>("OpenBLAS", object);
}

std::unique_ptr<Library> LoadMkl(const std::string& path) {
  const SharedObject object = {path.c_str()};
  if (!object.is_loaded()) throw std::runtime_error(dlerror());
  if (!object.Has("sgemm_")) throw std::runtime_error(path + " has no BLAS");
  return std::make_unique<HostBlas>("MKL", object);
}

}  // namespace clblast::benchmarks
