// One call of one routine on the device, checked against a reference. A test
// describes the call once, and sweep.h runs that over options, sizes and data:
//
//   void TryScale(Trial& t) {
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
  kInput,
  kOutput,   // Not read.
  kUpdated,  // Read and written; not read if the trial's beta is zero.
};

// Goes through every combination of the choices that a test makes.
class Odometer {
 public:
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
};

// What a reference computes on: copies of the operands, or of their sizes.
class Reference {
 public:
  Complex* operator()(Stepped argument) {
    return values_.at(argument.operand).data() + argument.operand->offset;
  }
  const Complex* operator()(Complex scalar);

 private:
  friend class Trial;

  bool on_magnitudes_ = false;
  std::map<const Operand*, std::vector<Complex>> values_;
  std::deque<Complex> scalars_;
};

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

  // A sweep goes through every combination of these.
  template <typename T>
  T Choose(std::initializer_list<T> choices) {
    return choices.begin()[odometer_.Next(choices.size())];
  }
  Layout AnyLayout() { return Choose({Layout::kColMajor, Layout::kRowMajor}); }
  Transpose AnyTranspose() {
    return Choose({Transpose::kNo, Transpose::kYes, Transpose::kConjugate});
  }

  // These are drawn at random.
  size_t Below(size_t limit) { return random_() % limit; }
  size_t Size();
  Complex Alpha();
  Complex Beta();

  // Makes the Size() with this number, from 0, return `size` instead.
  void Stretch(int number, size_t size) { stretched_[number] = size; }

  // op(M) is rows x columns. Offset and padding are drawn at random.
  Stepped Matrix(char letter, Role role, Layout layout, size_t rows,
                 size_t columns, Transpose op = Transpose::kNo);

  // Each output is a sum of at most `terms` products.
  void Expect(size_t terms, std::function<void(Reference&)> reference);

  template <typename Instances, typename... Arguments>
  void Call(Instances instances, Arguments... arguments) {
    Run(Bind(precision_, instances, arguments...));
  }

 private:
  Complex Value();
  Operand& Add(char letter, Role role, Operand operand);
  Reference RunReference(bool on_magnitudes) const;
  // Returns what the reference gives for another finite value in its place.
  std::optional<Reference> PlantInfinity();
  void Run(const ApiCall& call);
  void Compare(const Operand& operand, const Reference& expected,
               const Reference& magnitudes,
               const std::optional<Reference>& perturbed) const;

  const Precision precision_;
  const Mode mode_;
  const std::vector<size_t>& sizes_;
  Odometer& odometer_;
  std::mt19937& random_;

  std::map<int, size_t> stretched_;
  int sizes_drawn_ = 0;
  std::optional<Complex> alpha_;
  std::optional<Complex> beta_;
  std::deque<Operand> operands_;
  size_t terms_ = 0;
  std::function<void(Reference&)> reference_;
};

}  // namespace clblast::testing

#endif  // CLBLAST_TESTING_HARNESS_TRIAL_H_
