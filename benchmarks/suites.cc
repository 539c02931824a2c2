#include "benchmarks/suites.h"

#include <cmath>
#include <random>
#include <stdexcept>
#include <utility>

#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"

namespace clblast::benchmarks {
namespace {

using Targets = std::vector<std::pair<const char*, double>>;

// For an H100. Forced kernels come last, where they cannot disturb the rest.
Targets GpuTargets() {
  return {{"SGEMM/NN/4096", 2.2},
          {"SGEMM/TN/4096", 2.2},
          {"SGEMM/NT/4096", 2.2},
          {"SGEMM/4093x4101x4089", 2.0},
          {"SGEMM/1024", 1.1},
          {"SGEMM/192", 0.9},
          {"SGEMM/4096x16x4096", 1.2},
          {"SGEMM/64x64x65536", 0.8},
          {"SGEMM/TN/11008x512x4096", 1.6},
          {"SGEMMBATCHED/32x32x32x4096", 0.9},
          {"SGEMMBATCHED/128x128x128x256", 0.8},
          {"DGEMM/4096", 0.9},
          {"CGEMM/4096", 1.8},
          {"ZGEMM/4096", 0.9},
          {"HGEMM/NN/4096", 0.95},
          {"HGEMM/TN/4096", 0.95},
          {"SSYMM/4096", 2.2},
          {"SSYRK/4096", 1.7},
          {"STRMM/4096", 2.0},
          {"STRSM/4096", 1.2},
          {"DTRSM/4096", 0.9},
          {"SGEMV/N/8192", 0.95},
          {"SGEMV/T/8192", 1.05},
          {"SSYMV/8192", 0.8},
          {"STRMV/8192", 5},
          {"STRSV/8192", 0.6},
          {"SGER/8192", 1.0},
          {"SAXPY/67108864", 1.1},
          {"SDOT/67108864", 0.95},
          {"SNRM2/67108864", 1.15},
          {"SGEMM/4096/portable", 0.85},
          {"HGEMM/4096/ampere", 0.5}};
}

// For POCL on two cores.
Targets CpuTargets() {
  return {{"SGEMM/NN/1024", 0.9},
          {"SGEMM/TN/1024", 0.9},
          {"SGEMM/NT/1024", 0.9},
          {"SGEMM/1021x1029x1017", 0.9},
          {"SGEMM/256", 0.8},
          {"SGEMM/192", 0.8},
          {"SGEMM/1024x16x1024", 0.8},
          {"SGEMM/64x64x65536", 0.8},
          {"SGEMM/TN/11008x32x1024", 0.8},
          {"SGEMMBATCHED/32x32x32x1024", 0.8},
          {"SGEMMBATCHED/128x128x128x64", 0.8},
          {"DGEMM/1024", 0.9},
          {"CGEMM/1024", 0.9},
          {"ZGEMM/1024", 0.9},
          {"SSYMM/1024", 0.8},
          {"SSYRK/1024", 0.8},
          {"STRMM/1024", 0.8},
          {"STRSM/1024", 0.8},
          {"DTRSM/1024", 0.8},
          {"SGEMV/N/4096", 0.8},
          {"SGEMV/T/4096", 0.8},
          {"SSYMV/4096", 0.8},
          {"STRMV/4096", 0.8},
          {"STRSV/4096", 0.8},
          {"SGER/4096", 0.8},
          {"SAXPY/16777216", 0.9},
          {"SDOT/16777216", 0.9},
          {"SNRM2/16777216", 0.9}};
}

// A batch as long as a side would fit no device.
void RefuseBatch(const std::string& routine) {
  if (absl::StrContains(routine, "BATCHED")) {
    throw std::invalid_argument(
        "a series or a sweep takes no batches: name each case of " + routine);
  }
}

}  // namespace

std::vector<Row> Table(bool is_cpu) {
  // On a CPU it has no launch to compete with, so it stays out of the mean.
  std::vector<Row> rows = {
      {Suite::kTable, ParseCase("SAXPY/1024"), {std::nullopt, 1.25, !is_cpu}}};
  for (const auto& [name, ratio] : is_cpu ? CpuTargets() : GpuTargets()) {
    const Case test = ParseCase(name);
    rows.push_back(
        {Suite::kTable, test, {ratio, std::nullopt, test.IsDefaultPath()}});
  }
  return rows;
}

Row NamedRow(const Case& test, bool is_cpu) {
  for (const Row& row : Table(is_cpu)) {
    if (row.test.name == test.name) return {Suite::kNamed, test, row.goal};
  }
  return {Suite::kNamed, test, {}};
}

std::vector<Row> Series(const std::vector<std::string>& routines,
                        const std::vector<size_t>& sizes) {
  std::vector<Row> rows;
  for (const std::string& routine : routines) {
    RefuseBatch(routine);
    for (size_t size : sizes) {
      rows.push_back(
          {Suite::kSeries, ParseCase(absl::StrCat(routine, "/", size)), {}});
    }
  }
  return rows;
}

std::vector<size_t> SeriesSizes(size_t max_side) {
  std::vector<size_t> sizes;
  for (size_t power = 32; power < max_side; power *= 2) {
    sizes.push_back(power);
    if (power / 2 * 3 < max_side) sizes.push_back(power / 2 * 3);
  }
  sizes.push_back(max_side);
  return sizes;
}

std::vector<Row> Sweep(const std::vector<std::string>& routines, size_t count,
                       size_t max_side, size_t seed) {
  std::vector<Row> rows;
  for (const std::string& name : routines) {
    RefuseBatch(name);
    if (absl::StrContains(name, "/")) {
      throw std::invalid_argument(
          absl::StrCat("a sweep draws the transposes and sizes itself: '", name,
                       "' must be a routine alone"));
    }
    const Routine& routine = *ParseCase(name + "/1").problem.routine;
    std::vector<size_t> entropy(name.begin(), name.end());
    entropy.push_back(seed);
    std::seed_seq sequence(entropy.begin(), entropy.end());
    // Not the standard distributions, which differ between C++ libraries.
    std::mt19937 random(sequence);
    for (size_t shape = 0; shape < count; ++shape) {
      std::string text = name;
      for (size_t i = 0; i < routine.transposes; ++i) {
        absl::StrAppend(&text, i == 0 ? "/" : "", random() % 2 ? "T" : "N");
      }
      for (size_t i = 0; i < routine.sizes.size(); ++i) {
        const size_t side = std::pow(max_side + 1, random() * 0x1p-32);
        absl::StrAppend(&text, i == 0 ? "/" : "x", side);
      }
      rows.push_back({Suite::kSweep, ParseCase(text), {}});
    }
  }
  return rows;
}

}  // namespace clblast::benchmarks
