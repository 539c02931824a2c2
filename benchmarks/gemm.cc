// Times GEMM beside the vendor's library and CLBlast. vs_X is X's time over
// ours. With no arguments beside Google Benchmark's it runs the standard cases
// for the device. Otherwise each names a case:
//
//   gemm SGEMM/NT/1000x2000x300 DGEMM/NN/512x512x512/portable

#include <cmath>
#include <iostream>
#include <optional>
#include <random>
#include <regex>
#include <string>
#include <vector>

#include "benchmarks/comparison.h"
#include "testing/harness/device.h"

namespace clblast::benchmarks {
namespace {

using testing::Complex;
using testing::Decode;

const std::vector<std::string>& StandardCases() {
  static const auto* const cases = new std::vector<std::string>(
      testing::Device().info.is_cpu
          ? std::vector<std::string>{"SGEMM/NN/1024x1024x1024",
                                     "SGEMM/TN/1024x1024x1024",
                                     "SGEMM/NT/1024x1024x1024",
                                     "SGEMM/NN/1021x1029x1017",
                                     "SGEMM/NN/256x256x256",
                                     "SGEMM/NN/192x192x192",
                                     "SGEMM/NN/1024x16x1024",
                                     "SGEMM/NN/64x64x65536",
                                     "SGEMM/TN/11008x32x1024",
                                     "DGEMM/NN/1024x1024x1024",
                                     "CGEMM/NN/1024x1024x1024",
                                     "ZGEMM/NN/1024x1024x1024"}
          : std::vector<std::string>{
                "SGEMM/NN/4096x4096x4096", "SGEMM/TN/4096x4096x4096",
                "SGEMM/NT/4096x4096x4096", "SGEMM/NN/4093x4101x4089",
                "SGEMM/NN/4096x4096x4096/portable", "SGEMM/NN/1024x1024x1024",
                "SGEMM/NN/192x192x192", "SGEMM/NN/4096x16x4096",
                "SGEMM/NN/64x64x65536", "SGEMM/TN/11008x512x4096",
                "DGEMM/NN/4096x4096x4096", "CGEMM/NN/4096x4096x4096",
                "ZGEMM/NN/4096x4096x4096", "HGEMM/NN/4096x4096x4096",
                "HGEMM/TN/4096x4096x4096"});
  return *cases;
}

struct Case {
  GemmShape shape;
  bool portable;  // With the kernel that other vendors' GPUs run.
};

std::optional<Case> ParseCase(const std::string& name) {
  const std::string size = "([1-9][0-9]{0,8})";
  const std::regex form("([SDCZH])GEMM/([NT])([NT])/" + size + "x" + size +
                        "x" + size + "(/portable)?");
  std::smatch parts;
  if (!std::regex_match(name, parts, form)) return std::nullopt;
  const Precision precision =
      testing::kPrecisions[std::string("HSDCZ").find(parts[1])];
  return Case{
      {precision, parts[2] == "T", parts[3] == "T", std::stoul(parts[4]),
       std::stoul(parts[5]), std::stoul(parts[6])},
      parts[7].matched};
}

Bytes RandomMatrix(Precision precision, size_t count,
                   std::minstd_rand& random) {
  std::uniform_real_distribution<double> uniform(-1, 1);
  Bytes bytes(count * testing::ElementBytes(precision));
  for (size_t i = 0; i < count; ++i) {
    const double real = uniform(random);
    testing::Encode(precision,
                    {real, testing::IsComplex(precision) ? uniform(random) : 0},
                    bytes, i);
  }
  return bytes;
}

// Checks the last element and a random sample against sums in double.
bool IsProduct(const GemmShape& s, const Bytes& a, const Bytes& b,
               const Bytes& c) {
  std::minstd_rand random;
  for (int sample = 0; sample < 256; ++sample) {
    const size_t i = sample == 0 ? s.m - 1 : random() % s.m;
    const size_t j = sample == 0 ? s.n - 1 : random() % s.n;
    Complex sum = 0;
    double magnitude = 0;
    for (size_t p = 0; p < s.k; ++p) {
      const Complex term =
          Decode(s.precision, a, s.a_transposed ? p + i * s.k : i + p * s.m) *
          Decode(s.precision, b, s.b_transposed ? j + p * s.n : p + j * s.k);
      sum += term;
      magnitude += std::abs(term);
    }
    // Errors of random sign add up like the square root of their count.
    const double bound =
        4 * std::sqrt(s.k) * testing::SumRoundoff(s.precision) * magnitude +
        2 * testing::StorageRoundoff(s.precision) *
            std::max(std::abs(sum), 0x1p-14);
    if (!(std::abs(Decode(s.precision, c, i + j * s.m) - sum) <= bound)) {
      return false;
    }
  }
  return true;
}

void RunCase(benchmark::State& state,
             const std::vector<std::unique_ptr<Library>>& libraries,
             const Case& test) {
  const GemmShape& shape = test.shape;
  std::optional<testing::ScopedOverride> portable;
  if (test.portable) {
    portable.emplace("Xgemm", shape.precision,
                     testing::PortableParameters("Xgemm", shape.precision));
  }
  std::minstd_rand random;
  const Bytes a = RandomMatrix(shape.precision, shape.m * shape.k, random);
  const Bytes b = RandomMatrix(shape.precision, shape.k * shape.n, random);
  // Not NaN: CLBlast reads C even if beta is zero.
  const Bytes c(shape.m * shape.n * testing::ElementBytes(shape.precision),
                0x42);
  for (const auto& library : libraries) library->Load(a, b, c);
  Compare(
      state, libraries, [&](Library& library) { return library.Gemm(shape); },
      [&](Library& library) {
        return IsProduct(shape, a, b, library.ReadC());
      });
}

int Main(const std::vector<std::string>& names) {
  const std::vector<std::unique_ptr<Library>> libraries = LibrariesForDevice();
  for (const std::string& name : names.empty() ? StandardCases() : names) {
    const std::optional<Case> test = ParseCase(name);
    if (!test) {
      std::cerr << "'" << name
                << "' is neither a flag nor a case like SGEMM/NT/100x200x300\n";
      return 1;
    }
    benchmark::RegisterBenchmark(name.c_str(),
                                 [&libraries, test](benchmark::State& state) {
                                   RunCase(state, libraries, *test);
                                 })
        ->Iterations(1)
        ->UseManualTime()
        ->Unit(benchmark::kMicrosecond);
  }
  benchmark::AddCustomContext("device", testing::Device().info.name);
  benchmark::RunSpecifiedBenchmarks();
  return HasFailed() ? 1 : 0;
}

}  // namespace
}  // namespace clblast::benchmarks

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  return clblast::benchmarks::Main({argv + 1, argv + argc});
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
