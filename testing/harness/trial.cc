#include "testing/harness/trial.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "gtest/gtest.h"
#include "testing/harness/contract.h"
#include "testing/harness/log_capture.h"

namespace clblast::testing {
namespace {

constexpr size_t kCanaries = 70;

double Magnitude(Complex value) {
  return std::abs(value.real()) + std::abs(value.imag());
}

}  // namespace

size_t Odometer::Next(size_t count) {
  if (position_ == wheels_.size()) wheels_.push_back({0, count});
  return wheels_[position_++].value;
}

bool Odometer::Advance() {
  position_ = 0;
  while (!wheels_.empty() && ++wheels_.back().value == wheels_.back().count)
    wheels_.pop_back();
  return !wheels_.empty();
}

const Complex* Reference::operator()(Complex scalar) {
  return &scalars_.emplace_back(on_magnitudes_ ? Magnitude(scalar) : scalar);
}

size_t Trial::Size() {
  const auto stretched = stretched_.find(sizes_drawn_++);
  if (stretched != stretched_.end()) return stretched->second;
  // A stride's faults show only from the second element on.
  return std::max<size_t>(sizes_[Below(sizes_.size())],
                          mode_ == Mode::kContract ? 2 : 1);
}

Complex Trial::Value() {
  const auto part = [this]() -> double {
    if (mode_ == Mode::kIntegers) return static_cast<int>(Below(7)) - 3;
    // Never near zero, so that every term shows in its sum.
    return (Below(2) == 0 ? 1 : -1) *
           std::uniform_real_distribution(0.25, 1.0)(random_);
  };
  return Round(precision_, {part(), part()});
}

Complex Trial::Alpha() {
  Complex alpha = Below(3) == 0 ? 1.0 : Value();
  if (alpha == 0.0) alpha = 2;
  return *(alpha_ = mode_ == Mode::kZeroAlpha ? 0.0 : alpha);
}

Complex Trial::Beta() {
  const size_t kind = Below(4);
  return *(beta_ = kind < 2 ? static_cast<double>(kind) : Value());
}

Operand& Trial::Add(char letter, Role role, Operand operand) {
  operand.letter = letter;
  operand.precision = precision_;
  operand.is_output = role != Role::kInput;
  operand.is_unread = role == Role::kOutput ||
                      (role == Role::kUpdated && beta_ == 0.0) ||
                      (role == Role::kInput && alpha_ == 0.0);
  operand.values.resize(operand.RequiredElements() + kCanaries);
  for (size_t item : operand.ItemOffsets()) {
    for (const Operand::Element& element : operand.elements) {
      operand.values[item + element.position] =
          element.is_real ? Value().real() : Value();
    }
  }
  return operands_.emplace_back(std::move(operand));
}

Stepped Trial::Matrix(char letter, Role role, Layout layout, size_t rows,
                      size_t columns, Transpose op) {
  const bool by_columns =
      (layout == Layout::kColMajor) == (op == Transpose::kNo);
  const size_t inner = by_columns ? rows : columns;
  const size_t outer = by_columns ? columns : rows;
  // Kernels have paths for aligned matrices, and for the others.
  const bool is_aligned = Below(2) == 0;
  Operand operand;
  operand.offset = is_aligned ? 16 * Below(2) : Below(10);
  operand.min_step = inner;
  operand.step = is_aligned ? internal::RoundUp(inner, 8) : inner + Below(4);
  operand.extent = operand.step * (outer - 1) + inner;
  for (size_t j = 0; j < outer; ++j) {
    for (size_t i = 0; i < inner; ++i)
      operand.elements.push_back({i + j * operand.step});
  }
  return {&Add(letter, role, std::move(operand))};
}

void Trial::Expect(size_t terms, std::function<void(Reference&)> reference) {
  terms_ = terms;
  reference_ = std::move(reference);
}

Reference Trial::RunReference(bool on_magnitudes) const {
  Reference reference;
  reference.on_magnitudes_ = on_magnitudes;
  for (const Operand& operand : operands_) {
    std::vector<Complex>& values = reference.values_[&operand] = operand.values;
    if (on_magnitudes)
      std::transform(values.begin(), values.end(), values.begin(), Magnitude);
  }
  reference_(reference);
  return reference;
}

std::optional<Reference> Trial::PlantInfinity() {
  Operand& operand = operands_[Below(operands_.size())];
  if (operand.is_unread || operand.elements.empty()) return std::nullopt;
  Complex& value =
      operand.values[operand.ItemOffsets().front() +
                     operand.elements[Below(operand.elements.size())].position];
  value += 1000;
  Reference perturbed = RunReference(false);
  value = std::numeric_limits<double>::infinity();
  return perturbed;
}

void Trial::Run(const ApiCall& call) {
  const Reference expected = RunReference(false);
  const Reference magnitudes = RunReference(true);
  const std::optional<Reference> perturbed =
      mode_ == Mode::kInfinity ? PlantInfinity() : std::nullopt;
  for (Operand& operand : operands_) operand.Upload();

  const LogCapture log;
  cl::Event event;
  ASSERT_EQ(call.run(&Device().queue(), &event()), StatusCode::kSuccess)
      << log.text();
  ASSERT_FALSE(log.fell_back()) << log.text();
  event.wait();
  SCOPED_TRACE(log.text());
  for (const Operand& operand : operands_)
    Compare(operand, expected, magnitudes, perturbed);
  if (mode_ == Mode::kContract) CheckContract(call, operands_);
}

void Trial::Compare(const Operand& operand, const Reference& expected,
                    const Reference& magnitudes,
                    const std::optional<Reference>& perturbed) const {
  Bytes bytes = operand.Download();
  const bool writes = operand.is_output && !(alpha_ == 0.0 && beta_ == 1.0);
  // A complex product has twice the terms. In double the reference errs too.
  const double roundings = (IsComplex(precision_) ? 2 : 1) * (terms_ + 3.0) *
                           (internal::IsDouble(precision_) ? 2 : 1);
  const size_t size = ElementBytes(operand.precision);
  for (size_t item : writes ? operand.ItemOffsets() : std::vector<size_t>()) {
    for (const Operand::Element& element : operand.elements) {
      const size_t at = item + element.position;
      const Complex got = Decode(operand.precision, bytes, at);
      const Complex want = expected.values_.at(&operand)[at];
      if (perturbed && perturbed->values_.at(&operand)[at] != want) {
        ASSERT_FALSE(std::isfinite(Magnitude(got)))
            << operand.letter << "[" << at << "] has missed an infinite term";
      } else if (mode_ == Mode::kIntegers) {
        ASSERT_EQ(got, Round(operand.precision, want))
            << operand.letter << "[" << at << "]";
      } else {
        const double bound =
            roundings * SumRoundoff(precision_) *
                Magnitude(magnitudes.values_.at(&operand)[at]) +
            StorageRoundoff(precision_) * std::max(Magnitude(want), 0x1p-14);
        ASSERT_LE(Magnitude(got - want), bound)
            << operand.letter << "[" << at << "] is " << got << ", not "
            << want;
      }
      std::copy_n(&operand.uploaded[at * size], size, &bytes[at * size]);
    }
  }
  const auto changed =
      std::mismatch(bytes.begin(), bytes.end(), operand.uploaded.begin()).first;
  ASSERT_TRUE(changed == bytes.end())
      << operand.letter << "[" << (changed - bytes.begin()) / size
      << "] was overwritten";
}

}  // namespace clblast::testing
