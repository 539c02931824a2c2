// Us and CLBlast, which have the same C interface.

#include <glob.h>

#include <array>
#include <complex>
#include <stdexcept>
#include <tuple>
#include <utility>
#include <vector>

#include "benchmarks/libraries/library.h"
#include "benchmarks/libraries/shared_object.h"
#include "benchmarks/libraries/signatures.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {
namespace {

using std::tuple;
using testing::Device;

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

template <typename Scalar>
struct Dialect {
  const SharedObject& object;
  const std::array<cl::Buffer, 3>& buffers;
  const Problem& problem;
  Scalar zero;
  Scalar one;

  // A buffer, an offset, and an increment or a leading dimension.
  using Operand = tuple<cl_mem, size_t, size_t>;

  template <typename Option>
  tuple<int> Spell(Option option) const {
    return static_cast<int>(option);
  }
  tuple<size_t> Spell(size_t size) const { return size; }
  tuple<size_t> Spell(BatchCount batch) const { return batch.count; }
  tuple<Scalar> Spell(Factor f) const { return f.is_one ? one : zero; }
  Operand Spell(Vector x) const { return {buffers[x.slot](), 0, 1}; }
  Operand Spell(Matrix a) const { return {buffers[a.slot](), 0, a.ld}; }
  auto Spell(Batch a) const {
    return std::tuple_cat(Spell(a.first), Spell(a.stride));
  }
  tuple<> Spell(Destination) const { return {}; }
  tuple<cl_mem, size_t> Spell(ResultFirst) const {
    return {buffers[kOut](), 0};
  }
  tuple<> Spell(ResultLast) const { return {}; }

  template <typename... Arguments>
  Call operator()(Arguments... arguments) const {
    return object.BindAll(
        std::string("CLBlast") + testing::LetterOf(problem.precision) +
            problem.routine->function,
        Spell(arguments)...,
        tuple<cl_command_queue*, cl_event*>(&Device().queue(), nullptr));
  }
};

class OpenClLibrary : public Library {
 public:
  explicit OpenClLibrary(SharedObject object) : object_(object) {}

 private:
  void Allocate(Slot slot, size_t bytes) override {
    buffers_[slot] = cl::Buffer();
    buffers_[slot] = cl::Buffer(Device().context, CL_MEM_READ_WRITE, bytes);
  }
  void Write(Slot slot, const void* source, size_t bytes) override {
    Device().queue.enqueueWriteBuffer(buffers_[slot], CL_TRUE, 0, bytes,
                                      source);
  }
  void Repeat(Slot slot, size_t offset, size_t bytes) override {
    Device().queue.enqueueCopyBuffer(buffers_[slot], buffers_[slot], 0, offset,
                                     bytes);
  }
  void CopyToOut(size_t bytes) override {
    Device().queue.enqueueCopyBuffer(buffers_[kA], buffers_[kOut], 0, 0, bytes);
  }

  Bytes ReadOut(size_t offset, size_t bytes) override {
    Bytes out(bytes);
    Device().queue.enqueueReadBuffer(buffers_[kOut], CL_TRUE, offset, bytes,
                                     out.data());
    return out;
  }

  Call PrepareMatmul(const Problem& p) const {
    const auto matrix = [&](Slot slot, size_t rows, size_t columns) {
      return Operand::ColumnMajor(buffers_[slot](), p.types[slot], rows,
                                  columns);
    };
    CLBlastMatmulOptions options = CLBlastMatmulDefaults();
    if (p.has_epilogue) {
      options.bias = matrix(kB, p.m, 1);
      options.activation = CLBlastActivationGeluTanh;
    }
    return [options, a = matrix(kA, p.k, p.m).Transposed(),
            b = matrix(kB, p.k, p.n), d = matrix(kOut, p.m, p.n)] {
      return CLBlastMatmul(&a, &b, &d, &options, &Device().queue(), 0, nullptr,
                           nullptr);
    };
  }

  Call PrepareFactorisation(const Problem& p) const {
    const size_t m = p.equation().out.rows, n = p.n;
    const auto bind = [&](auto... parts) -> Call {
      return object_.BindAll(
          std::string("CLBlast") + testing::LetterOf(p.precision) +
              p.routine->function,
          tuple(CLBlastLayoutColMajor), parts...,
          tuple(&Device().queue(), cl_uint{0}, nullptr, nullptr));
    };
    const tuple a(buffers_[kOut](), size_t{0}, m);
    const tuple scalars(buffers_[kB](), size_t{0}),
        info(buffers_[kB](), p.InfoByte() / sizeof(cl_int));
    const tuple lower(CLBlastTriangleLower, n);
    switch (p.routine->kind) {
      case Kind::kPotrf:
        return bind(lower, a, info);
      case Kind::kPotrfBatched:
        return bind(lower, a, tuple(n * n), info, tuple(p.batch));
      case Kind::kGetrf:
        return bind(tuple(m, n), a, scalars, info);
      case Kind::kGetrfBatched:
        return bind(tuple(m, n), a, tuple(n * n), scalars, tuple(n), info,
                    tuple(p.batch));
      default:
        return bind(tuple(m, n), a, scalars);
    }
  }

  Call Prepare(const Problem& problem) override {
    if (problem.IsFactorisation()) return PrepareFactorisation(problem);
    if (problem.IsMatmul() && name() == "ours") return PrepareMatmul(problem);
    return testing::WithType(problem.precision, [&](auto zero) {
      auto one = AsCValue(testing::Convert<decltype(zero)>(1));
      return Bind(problem, Dialect<decltype(one)>{object_, buffers_, problem,
                                                  AsCValue(zero), one});
    });
  }

  void Wait() override { Device().queue.finish(); }

  SharedObject object_;
  std::array<cl::Buffer, 3> buffers_;
};

// Linked into this program, which exports the C functions.
class OurLibrary : public OpenClLibrary {
 public:
  OurLibrary() : OpenClLibrary(SharedObject::ThisProgram()) {}

 private:
  std::string name() const override { return "ours"; }
  std::string Explain(int /*status*/) const override {
    return GetLastErrorMessage();
  }
};

class Clblast : public OpenClLibrary {
 public:
  using OpenClLibrary::OpenClLibrary;

 private:
  std::string name() const override { return "CLBlast"; }
};

// Only an installed copy of ours has that function.
bool IsClblast(const SharedObject& object) {
  return object.Has("CLBlastSgemm") &&
         !object.Has("CLBlastGetLastErrorMessage");
}

// The loader's choice may be ours, so the system's folders come after it.
std::vector<std::string> PlacesOfClblast() {
  std::vector<std::string> places = {"libclblast.so.1"};
  glob_t found = {};
  if (glob("/usr/{local/lib,lib/*-linux-*,lib64,lib}/libclblast.so.1",
           GLOB_BRACE, nullptr, &found) == 0) {
    places.insert(places.end(), found.gl_pathv,
                  found.gl_pathv + found.gl_pathc);
  }
  globfree(&found);
  return places;
}

}  // namespace

std::unique_ptr<Library> Ours() { return std::make_unique<OurLibrary>(); }

std::unique_ptr<Library> LoadClblast(const std::string& path) {
  if (!path.empty()) {
    const auto object = SharedObject::WithOurNames(path);
    if (!object.is_loaded()) throw std::runtime_error(dlerror());
    if (IsClblast(object)) return std::make_unique<Clblast>(object);
    throw std::runtime_error(path +
                             " is not CLBlast, but another library or ours");
  }
  for (const std::string& place : PlacesOfClblast()) {
    const auto object = SharedObject::WithOurNames(place);
    if (IsClblast(object)) return std::make_unique<Clblast>(object);
  }
  return nullptr;
}

}  // namespace clblast::benchmarks
