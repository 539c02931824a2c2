#include "testing/harness/trial.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "gtest/gtest.h"
#include "testing/harness/comparison.h"
#include "testing/harness/contract.h"
#include "testing/harness/log_capture.h"

namespace clblast::testing {
namespace {

constexpr size_t kCanaries = 70;

// Whether the item's scalar is `number`. A batch may share one, or have none.
bool Is(const std::vector<Complex>& scalars, size_t item, double number) {
  return !scalars.empty() && scalars[item % scalars.size()] == number;
}

}  // namespace

size_t Odometer::Next(size_t count) {
  if (random_ != nullptr) return (*random_)() % count;
  if (position_ == wheels_.size()) wheels_.push_back({0, count});
  return wheels_[position_++].value;
}

bool Odometer::Advance() {
  position_ = 0;
  while (!wheels_.empty() && ++wheels_.back().value == wheels_.back().count) {
    wheels_.pop_back();
  }
  return !wheels_.empty();
}

const Complex* Reference::operator()(Complex scalar) {
  return &scalars_.emplace_back(on_magnitudes_ ? Magnitude(scalar) : scalar);
}

void PreparedCall::Upload() const {
  for (Operand& operand : operands) operand.Upload();
}

void PreparedCall::RunAndCheck() const {
  Upload();
  const LogCapture log;
  cl::Event event;
  ASSERT_EQ(call.run(&Device().queue(), &event()), StatusCode::kSuccess)
      << log.text();
  ASSERT_FALSE(log.fell_back()) << log.text();
  event.wait();
  SCOPED_TRACE(log.text().substr(0, 2000));
  check_results();
}

size_t Trial::Size() {
  const auto stretched = stretched_.find(sizes_drawn_++);
  if (stretched != stretched_.end()) return stretched->second;
  return sizes_[Below(sizes_.size())];
}

Complex Trial::Value() {
  const auto part = [this]() -> double {
    if (mode_ == Mode::kIntegers) return static_cast<int>(Below(7)) - 3;
    // Never near zero, so that every term shows in its sum.
    const double size = std::uniform_real_distribution(0.25, 1.0)(random_);
    return Below(2) == 0 ? size : -size;
  };
  return Round(precision_, {part(), part()});
}

Complex Trial::Alpha() {
  // Of a batch's own alphas, every other one is zero.
  if (mode_ == Mode::kZeroAlpha && alphas_.size() % 2 == 0) {
    return alphas_.emplace_back(0);
  }
  const Complex alpha = Below(3) == 0 ? 1.0 : Value();
  return alphas_.emplace_back(alpha == 0.0 ? 2.0 : alpha);
}

Complex Trial::Beta() {
  const size_t kind = Below(4);
  return betas_.emplace_back(kind < 2 ? static_cast<double>(kind) : Value());
}

void Trial::Fill(Operand& operand) {
  const Role role = roles_.at(&operand);
  operand.values.assign(operand.RequiredElements() + kCanaries, 0);
  operand.is_unread.clear();
  for (size_t item = 0; item < operand.offsets.size(); ++item) {
    operand.is_unread.push_back(
        role == Role::kOutput ||
        Is(role == Role::kUpdated ? betas_ : alphas_, item, 0));
    for (const Element& element : operand.elements) {
      operand.values[operand.offsets[item] + element.position] = Value();
    }
  }
}

Operand& Trial::Add(char letter, Role role, Storage storage, size_t offset) {
  Operand& operand = operands_.emplace_back();
  static_cast<Storage&>(operand) = std::move(storage);
  operand.letter = letter;
  operand.precision = precision_;
  operand.is_output = role != Role::kInput;
  operand.stays_finite = letter == 'S';
  operand.offsets = {offset};
  roles_[&operand] = role;
  Fill(operand);
  return operand;
}

// Kernels have paths for aligned operands, and for the others.

Stepped Trial::Vector(char letter, Role role, size_t size) {
  const size_t increment = Below(3) == 0 ? 2 + Below(2) : 1;
  return {{&Add(letter, role, VectorStorage(size, increment),
                Below(2) == 0 ? 16 * Below(2) : Below(10))}};
}

Stepped Trial::AddDense(char letter, Role role, Layout layout, size_t rows,
                        size_t columns, std::optional<Part> part) {
  if (Below(2) == 0) {
    return {{&Add(letter, role, DenseStorage(layout, rows, columns, 8, 0, part),
                  16 * Below(2))}};
  }
  const size_t padding = Below(4);
  return {
      {&Add(letter, role, DenseStorage(layout, rows, columns, 1, padding, part),
            Below(10))}};
}

Stepped Trial::Matrix(char letter, Role role, Layout layout, size_t rows,
                      size_t columns, Transpose op) {
  if (op != Transpose::kNo) std::swap(rows, columns);
  return AddDense(letter, role, layout, rows, columns, std::nullopt);
}

Stepped Trial::Square(char letter, Role role, Layout layout, size_t n,
                      Part part) {
  return AddDense(letter, role, layout, n, n, part);
}

Stepped Trial::Band(Layout layout, size_t rows, size_t columns, size_t lower,
                    size_t upper, Diagonal diagonal) {
  const size_t padding = Below(3);
  return {
      {&Add('A', Role::kInput,
            BandStorage(layout, rows, columns, lower, upper, padding, diagonal),
            Below(10))}};
}

Plain Trial::Packed(Role role, Layout layout, size_t n, Part part) {
  return {{&Add('A', role, PackedStorage(layout, n, part), Below(10))}};
}

Plain Trial::Array(char letter, Role role, size_t size) {
  return {{&Add(letter, role, ArrayStorage(size), Below(10))}};
}

Plain Trial::Scalars(Role role, const std::vector<double>& values) {
  const Plain scalars = Array('S', role, values.size());
  for (size_t i = 0; i < values.size(); ++i) {
    scalars.operand->values[scalars.operand->offsets[0] + i] =
        Round(precision_, values[i]);
  }
  return scalars;
}

Plain Trial::RealResult() {
  Operand& result = Add('S', Role::kOutput, ArrayStorage(1), 2 * Below(5));
  result.is_real_part = IsComplex(precision_);
  if (result.is_real_part) {
    result.precision =
        IsDouble(precision_) ? Precision::kDouble : Precision::kSingle;
  }
  return {{&result}};
}

Plain Trial::IndexResult() {
  const Plain result = Array('S', Role::kOutput, 1);
  result.operand->precision = Precision::kSingle;
  result.operand->is_index = true;
  return result;
}

void Trial::MakeHermitian(Passed matrix) {
  Operand& operand = *matrix.operand;
  operand.is_hermitian = true;
  for (const Element& element : operand.elements) {
    if (element.is_diagonal) {
      operand.values[operand.offsets[0] + element.position].imag(0);
    }
  }
}

void Trial::MakeWellConditioned(Passed triangle, size_t terms) {
  Operand& operand = *triangle.operand;
  for (const Element& element : operand.elements) {
    Complex& value = operand.values[operand.offsets[0] + element.position];
    const Complex unit = value == 0.0 ? 1.0 : value / std::abs(value);
    value =
        Round(operand.precision, element.is_diagonal
                                     ? 1.25 * unit
                                     : 0.5 * unit / std::max<double>(1, terms));
  }
}

Strided Trial::MakeStrided(Stepped matrix, size_t count) {
  Operand& operand = *matrix.operand;
  const bool is_shared = !operand.is_output && Below(4) == 0;
  operand.stride =
      is_shared ? 0 : internal::RoundUp(operand.extent, Below(2) == 0 ? 8 : 1);
  for (size_t item = 1; item < count; ++item) {
    operand.offsets.push_back(operand.offsets.back() + operand.stride);
  }
  Fill(operand);
  return {{&operand}};
}

Listed Trial::MakeListed(Stepped item, size_t count) {
  Operand& operand = *item.operand;
  operand.is_listed = true;
  while (operand.offsets.size() < count) {
    operand.offsets.push_back(operand.offsets.back() + operand.extent +
                              Below(4));
  }
  std::shuffle(operand.offsets.begin(), operand.offsets.end(), random_);
  Fill(operand);
  return {{&operand}};
}

void Trial::Expect(size_t terms, std::function<void(Reference&)> reference,
                   Accuracy accuracy) {
  terms_ = terms;
  reference_ = std::move(reference);
  accuracy_ = accuracy;
}

Reference Trial::RunReference(bool on_magnitudes) const {
  Reference reference;
  reference.on_magnitudes_ = on_magnitudes;
  for (const Operand& operand : operands_) {
    std::vector<Complex>& values = reference.values_[&operand] = operand.values;
    if (on_magnitudes) {
      std::transform(values.begin(), values.end(), values.begin(), Magnitude);
    }
  }
  reference_(reference);
  return reference;
}

Reference Trial::PlantInfinity() {
  std::vector<Complex*> places;
  for (Operand& operand : operands_) {
    // An index is finite whatever the input, and an infinite divisor gives
    // zero.
    if (operand.is_index) return RunReference(false);
    if (accuracy_ == Accuracy::kNormwise &&
        roles_.at(&operand) != Role::kTransformed) {
      continue;
    }
    if (operand.stays_finite || operand.is_unread[0] ||
        operand.elements.empty()) {
      continue;
    }
    places.push_back(
        &operand.values[operand.offsets[0] +
                        operand.elements[Below(operand.elements.size())]
                            .position]);
  }
  if (places.empty()) return RunReference(false);
  Complex& value = *places[Below(places.size())];
  value += 1e150;
  Reference perturbed = RunReference(false);
  value = std::numeric_limits<double>::infinity();
  return perturbed;
}

bool Trial::IsExact() const {
  return mode_ == Mode::kIntegers && accuracy_ == Accuracy::kSumOfProducts;
}

void Trial::CompareAll(const Reference& expected, Reference scales,
                       const Reference& perturbed) const {
  // A complex product has twice the terms. In double the reference errs too.
  const double roundings = (IsComplex(precision_) ? 2 : 1) * (terms_ + 3.0) *
                           (IsDouble(precision_) ? 2 : 1);
  for (const Operand& operand : operands_) {
    std::vector<bool> is_written(operand.offsets.size());
    for (size_t item = 0; item < is_written.size(); ++item) {
      is_written[item] =
          operand.is_output && !(Is(alphas_, item, 0) && Is(betas_, item, 1));
    }
    std::vector<Complex>& scale = scales.values_.at(&operand);
    if (accuracy_ == Accuracy::kNormwise) {
      const auto is_smaller = [](Complex a, Complex b) {
        return Magnitude(a) < Magnitude(b);
      };
      scale.assign(scale.size(), Magnitude(*std::max_element(
                                     scale.begin(), scale.end(), is_smaller)));
    }
    Compare(operand, {is_written, expected.values_.at(&operand),
                      IsExact() ? 0 : roundings * SumRoundoff(precision_),
                      scale, perturbed.values_.at(&operand)});
  }
}

void Trial::Run(const ApiCall& call) {
  const Reference expected = RunReference(false);
  const Reference scales = IsExact() || accuracy_ == Accuracy::kNormwise
                               ? expected
                               : RunReference(true);
  const Reference perturbed =
      mode_ == Mode::kInfinity ? PlantInfinity() : expected;
  driver_({call, operands_, [&] { CompareAll(expected, scales, perturbed); }});
  if (mode_ == Mode::kContract && !::testing::Test::HasFailure()) {
    CheckContract(call, operands_);
  }
}

}  // namespace clblast::testing
