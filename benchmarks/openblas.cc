#include <cctype>
#include <chrono>
#include <thread>
#include <utility>

#include "benchmarks/library.h"
#include "benchmarks/shared_object.h"

namespace clblast::benchmarks {
namespace {

class OpenBlas : public Library {
 public:
  explicit OpenBlas(SharedObject object) : object_(std::move(object)) {}

 private:
  std::string name() const override { return "OpenBLAS"; }

  void Load(const Bytes& a, const Bytes& b, const Bytes& c) override {
    a_ = a;
    b_ = b;
    c_ = c;
  }

  // Fortran's interface, in which all four precisions take their scalars alike.
  bool Gemm(const GemmShape& shape) override {
    if (shape.precision == Precision::kHalf) return false;
    const int m = shape.m, n = shape.n, k = shape.k, a_ld = shape.a_ld(),
              b_ld = shape.b_ld();
    const char letter = std::tolower(testing::LetterOf(shape.precision));
    testing::WithType(shape.precision, [&](auto zero) {
      const auto one = testing::Convert<decltype(zero)>(1);
      object_.Call<void>(
          letter + std::string("gemm_"), shape.a_transposed ? "T" : "N",
          shape.b_transposed ? "T" : "N", &m, &n, &k, &one, a_.data(), &a_ld,
          b_.data(), &b_ld, &zero, c_.data(), &m);
    });
    return true;
  }

  void Wait() override {}
  // Its idle threads spin for a while.
  void Rest() override {
    std::this_thread::sleep_for(std::chrono::milliseconds(150));
  }
  Bytes ReadC() override { return c_; }

  SharedObject object_;
  Bytes a_, b_, c_;
};

}  // namespace

std::unique_ptr<Library> LoadOpenBlas() {
  SharedObject object = {"libopenblas.so.0"};
  if (!object.is_loaded()) return nullptr;
  return std::make_unique<OpenBlas>(std::move(object));
}

}  // namespace clblast::benchmarks
