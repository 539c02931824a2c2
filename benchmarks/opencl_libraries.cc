// Us and CLBlast, which have the same interface.

#include <type_traits>
#include <utility>

#include "benchmarks/library.h"
#include "benchmarks/shared_object.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {
namespace {

using testing::Convert;
using testing::Device;

class OpenClLibrary : public Library {
 public:
  void Load(const Bytes& a, const Bytes& b, const Bytes& c) override {
    a_ = testing::Upload(a);
    b_ = testing::Upload(b);
    c_ = testing::Upload(c);
  }
  void Wait() override { Device().queue.finish(); }
  Bytes ReadC() override { return testing::Download<unsigned char>(c_); }

 protected:
  // Calls `gemm` with the arguments that the C and C++ functions share.
  template <typename Scalar, typename Function>
  bool CallGemm(const GemmShape& s, Scalar one, Scalar zero, Function gemm) {
    const auto op = [](bool transposed) {
      return transposed ? Transpose::kYes : Transpose::kNo;
    };
    return gemm(Layout::kColMajor, op(s.a_transposed), op(s.b_transposed), s.m,
                s.n, s.k, one, a_(), size_t{0}, s.a_ld(), b_(), size_t{0},
                s.b_ld(), zero, c_(), size_t{0}, s.m, &Device().queue(),
                static_cast<cl_event*>(nullptr)) == StatusCode::kSuccess;
  }

 private:
  cl::Buffer a_, b_, c_;
};

class OurLibrary : public OpenClLibrary {
  std::string name() const override { return "ours"; }

  bool Gemm(const GemmShape& shape) override {
    return testing::WithType(shape.precision, [&](auto zero) {
      return CallGemm(
          shape, Convert<decltype(zero)>(1), zero,
          [](auto... arguments) { return clblast::Gemm(arguments...); });
    });
  }
};

template <typename T>
T AsCValue(T value) {
  return value;
}
cl_float2 AsCValue(std::complex<float> value) {
  return {{value.real(), value.imag()}};
}
cl_double2 AsCValue(std::complex<double> value) {
  return {{value.real(), value.imag()}};
}

class Clblast : public OpenClLibrary {
 public:
  explicit Clblast(SharedObject object) : object_(std::move(object)) {}

 private:
  std::string name() const override { return "CLBlast"; }

  bool Gemm(const GemmShape& shape) override {
    const std::string function =
        std::string("CLBlast") + testing::LetterOf(shape.precision) + "gemm";
    return testing::WithType(shape.precision, [&](auto zero) {
      return CallGemm(shape, AsCValue(Convert<decltype(zero)>(1)),
                      AsCValue(zero), [&](auto... arguments) {
                        return object_.Call<StatusCode>(function, arguments...);
                      });
    });
  }

  SharedObject object_;
};

}  // namespace

std::unique_ptr<Library> Ours() { return std::make_unique<OurLibrary>(); }

std::unique_ptr<Library> LoadClblast() {
  SharedObject object = {"libclblast.so.1"};
  // With that function, it is an installed copy of ours.
  if (!object.is_loaded() || object.Has("CLBlastGetLastErrorMessage")) {
    return nullptr;
  }
  return std::make_unique<Clblast>(std::move(object));
}

}  // namespace clblast::benchmarks
