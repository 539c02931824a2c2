#include "testing/trials/draw.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <vector>

#include "absl/strings/str_format.h"

namespace clblast::testing {
namespace {

using Sides = std::array<size_t, 3>;

// The harness takes some hundred bytes for each.
constexpr double kMaxElements = 1 << 20;

struct Cost {
  double elements;  // Of the largest operand.
  double work;
};

// Kernels work on whole tiles, so a thin product is far from free.
double ProductWork(double m, double n, double k) {
  return (m + 32) * (n + 32) * (k + 2) / 16;
}

Cost CostOf(Shape shape, const Sides& sides) {
  const double a = sides[0], b = sides[1], c = sides[2];
  const double longer = std::max(a, b);
  const double face = std::max({a * b, b * c, a * c});
  switch (shape) {
    case Shape::kVector:
      return {4 * a, a};
    case Shape::kMatrix:
      return {(a + 8) * (b + 8), a * b};
    case Shape::kBand:
      return {64 * longer, 8 * longer};
    case Shape::kSquare:
      return {a * a, a * a};
    case Shape::kSquareBand:
      return {64 * a, 8 * a};
    case Shape::kProduct:
      return {face + 8 * (a + b + c), ProductWork(a, b, c)};
    case Shape::kProducts:
      return {4 * (face + 8 * (a + b + c)), 3 * ProductWork(a, b, c)};
    case Shape::kSided:
      return {longer * longer, ProductWork(a, b, longer)};
    case Shape::kRankUpdate:
      return {(a + 8) * longer, ProductWork(a, a, b)};
    case Shape::kImage:
      return {64 * a * b * c, ProductWork(a * b, c, 8)};
  }
  return {};
}

size_t DrawSide(double most, std::mt19937& random) {
  const size_t side = LogUniform(most, random);
  if (side < 4 || random() % 2 == 0) return side;
  const size_t step =
      std::max<size_t>(2, internal::FloorPowerOfTwo(side) >> random() % 3);
  return side / step * step + random() % 3 - 1;
}

double LongestSide(const Draw& draw) {
  // Along a longer band, a solve's dependence on one input fades until the
  // reference cannot show it.
  if (draw.mode == Mode::kInfinity &&
      draw.routine.shape == Shape::kSquareBand) {
    return 200;
  }
  // A longer sum of halves could overflow.
  return draw.precision == Precision::kHalf ? 0x1p14 : kMaxElements;
}

Sides DrawSides(const Draw& draw, std::mt19937& random) {
  const double most = std::min(draw.max_work, LongestSide(draw));
  while (true) {
    const Sides sides = {DrawSide(most, random), DrawSide(most, random),
                         DrawSide(most, random)};
    const Cost cost = CostOf(draw.routine.shape, sides);
    if (cost.elements <= kMaxElements && cost.work <= draw.max_work) {
      return sides;
    }
  }
}

// The sizes after these are the widths of bands.
int SidesTaken(Shape shape) {
  return shape == Shape::kSquareBand ? 1 : shape == Shape::kBand ? 2 : 3;
}

}  // namespace

double LogUniform(double most, std::mt19937& random) {
  return std::pow(most, std::uniform_real_distribution(0.0, 1.0)(random));
}

void Draw::Run(const Driver& driver) const {
  std::mt19937 random(seed);
  const Sides sides = DrawSides(*this, random);
  SCOPED_TRACE(absl::StrFormat(
      "%s_%c in mode %d, with work up to %g and seed %d: sides %d, %d, %d",
      routine.name, LetterOf(precision), static_cast<int>(mode), max_work, seed,
      sides[0], sides[1], sides[2]));
  Odometer odometer(random);
  const std::vector<size_t> band_widths = {5, 16, 33, 70};
  Trial trial(precision, mode, band_widths, odometer, random);
  for (int i = 0; i < SidesTaken(routine.shape); ++i) {
    trial.Stretch(i, sides[i]);
  }
  trial.set_driver(driver);
  routine.function(trial);
}

}  // namespace clblast::testing
