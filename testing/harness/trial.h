// One call of one routine on the device, checked against a reference. A test
// describes the call once, and sweep.h runs that over options, sizes and data:
//
//   void TryScal(Trial& t) {
//     const size_t n = t.Size();
//     const Complex alpha = t.Alpha();
//     const Stepped x = t.Vector('X', Role::kUpdated, n);
//     t.Expect(1, [=](Reference& r) { cblas_zscal(n, r(alpha), r(x), Step(x));
//     }); t.Call(SDCZH(Scal), n, alpha, x);
//   }
//
// Every reference works on complex doubles, whatever the precision under test.

#ifndef CLBLAST_TESTING_HARNESS_TRIAL_H_
#define CLBLAST_TESTING_HARNESS_TRIAL_H_

#include <cstddef>
#include <deque>
#include <functional>
#include <initializer_list>
#include <map>
#include <optional>
#include <random>
#include <utility>
#include <vector>

#include "testing/harness/api_call.h"

namespace clblast::testing {

enum class Mode {
  kIntegers,   // Small integers: the result must be exact.
  kRandom,     // The error must be within what rounding explains.
  kZeroAlpha,  // Inputs are NaN, and must not be read.
  kInfinity,   // One input is infinite, and must spoil only what depends on it.
  kContract,   // All of contract.h.
};

enum class Role {
  kInput,        // Not read if alpha is zero.
  kOutput,       // Not read.
  kUpdated,      // Read unless beta is zero, and written.
  kTransformed,  // Read unless alpha is zero, and written.
};

enum class Accuracy {
  kSumOfProducts,  // The reference on the inputs' sizes gives each error's
                   // scale.
  kRounded,        // The same, but never exact.
  kNormwise,       // The scale is the largest result. Only kTransformed gets
                   // infinities.
};

// Goes through every combination of the choices that a test makes.
class Odometer {
 public:
  Odometer() = default;
  // One that makes each choice at random instead.
  explicit Odometer(std::mt19937& random) : random_(&random) {}

  size_t Next(size_t count);
  // False after the last combination.
  bool Advance();

 private:
  struct Wheel {
    size_t value;
    size_t count;
  };
  std::vector<Wheel> wheels_;
  size_t position_ = 0;
  std::mt19937* random_ = nullptr;
};

// What a reference computes on: copies of the operands, or of their sizes.
class Reference {
 public:
  Complex* operator()(Passed argument, size_t item = 0) {
    return values_.at(argument.operand).data() +
           argument.operand->offsets[item];
  }
  const Complex* operator()(Complex scalar);

 private:
  friend class Trial;

  bool on_magnitudes_ = false;
  std::map<const Operand*, std::vector<Complex>> values_;
  std::deque<Complex> scalars_;
};

// A call with its operands on the host, and its reference computed.
struct PreparedCall {
  // Gives each operand a new buffer, with its first values.
  void Upload() const;
  // Uploads, calls on Device()'s queue, waits, and checks the results. A
  // fallback is a failure.
  void RunAndCheck() const;

  const ApiCall& call;
  std::deque<Operand>& operands;
  // Compares what the buffers have now with the reference.
  std::function<void()> check_results;
};

// Does what it likes with a trial's call, in place of RunAndCheck().
using Driver = std::function<void(const PreparedCall&)>;

class Trial {
 public:
  Trial(Precision precision, Mode mode, const std::vector<size_t>& sizes,
        Odometer& odometer, std::mt19937& random)
      : precision_(precision),
        mode_(mode),
        sizes_(sizes),
        odometer_(odometer),
        random_(random) {}

  Precision precision() const { return precision_; }

  void set_driver(Driver driver) { driver_ = std::move(driver); }

  // A sweep goes through every combination of these.
  template <typename T>
  T Choose(std::initializer_list<T> choices) {
    return choices.begin()[odometer_.Next(choices.size())];
  }
  Layout AnyLayout() { return Choose({Layout::kColMajor, Layout::kRowMajor}); }
  Transpose AnyTranspose() {
    return Choose({Transpose::kNo, Transpose::kYes, Transpose::kConjugate});
  }
  Triangle AnyTriangle() {
    return Choose({Triangle::kLower, Triangle::kUpper});
  }
  Diagonal AnyDiagonal() {
    return Choose({Diagonal::kNonUnit, Diagonal::kUnit});
  }
  Side AnySide() { return Choose({Side::kLeft, Side::kRight}); }

  // These are drawn at random. Draw the scalars before the operands: once, or
  // once for each item of a batch.
  size_t Below(size_t limit) { return random_() % limit; }
  size_t Size();
  Complex Value();
  Complex Alpha();
  Complex Beta();
  Complex RealAlpha() { return KeepRealPart(Alpha(), alphas_); }
  Complex RealBeta() { return KeepRealPart(Beta(), betas_); }
  // For a routine that adds to its output.
  void ImplyBetaOfOne() { betas_ = {1.0}; }

  // Makes the Size() with this number, from 0, return `size` instead.
  void Stretch(int number, size_t size) { stretched_[number] = size; }

  // Operands, with offsets and padding drawn at random. op(M) is rows x
  // columns.
  Stepped Vector(char letter, Role role, size_t size);
  Stepped Matrix(char letter, Role role, Layout layout, size_t rows,
                 size_t columns, Transpose op = Transpose::kNo);
  Stepped Square(char letter, Role role, Layout layout, size_t n, Part part);
  Stepped Band(Layout layout, size_t rows, size_t columns, size_t lower,
               size_t upper, Diagonal diagonal = Diagonal::kNonUnit);
  Plain Packed(Role role, Layout layout, size_t n, Part part);
  Plain Array(char letter, Role role, size_t size);
  Plain Scalars(Role role, const std::vector<double>& values);
  Plain RealResult();
  Plain IndexResult();

  // These change an operand that has just been made.
  static void MakeHermitian(Passed matrix);
  // Lets the diagonal outweigh a row's other `terms`.
  static void MakeWellConditioned(Passed triangle, size_t terms);
  Strided MakeStrided(Stepped matrix, size_t count);
  Listed MakeListed(Stepped item, size_t count);

  // Each output is a sum of at most `terms` products.
  void Expect(size_t terms, std::function<void(Reference&)> reference,
              Accuracy accuracy = Accuracy::kSumOfProducts);

  template <typename Instances, typename... Arguments>
  void Call(Instances instances, Arguments... arguments) {
    Run(Bind(precision_, instances, arguments...));
  }

 private:
  static Complex KeepRealPart(Complex drawn, std::vector<Complex>& all) {
    return all.back() = drawn.real() == 0 ? drawn.imag() : drawn.real();
  }
  Operand& Add(char letter, Role role, Storage storage, size_t offset);
  Stepped AddDense(char letter, Role role, Layout layout, size_t rows,
                   size_t columns, std::optional<Part> part);
  // Gives each item its values.
  void Fill(Operand& operand);
  Reference RunReference(bool on_magnitudes) const;
  // Returns what the reference gives for another finite value in its place.
  Reference PlantInfinity();
  void CompareAll(const Reference& expected, Reference scales,
                  const Reference& perturbed) const;
  bool IsExact() const;
  void Run(const ApiCall& call);

  const Precision precision_;
  const Mode mode_;
  const std::vector<size_t>& sizes_;
  Odometer& odometer_;
  std::mt19937& random_;

  Driver driver_ = &PreparedCall::RunAndCheck;
  std::map<int, size_t> stretched_;
  int sizes_drawn_ = 0;
  std::vector<Complex> alphas_;
  std::vector<Complex> betas_;
  std::deque<Operand> operands_;
  std::map<const Operand*, Role> roles_;
  size_t terms_ = 0;
  Accuracy accuracy_ = Accuracy::kSumOfProducts;
  std::function<void(Reference&)> reference_;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_TRIAL_H_
