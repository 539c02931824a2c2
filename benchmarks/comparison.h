// Times libraries against each other: whole calls by the wall clock, about 20
// ms of them and one wait, the median of five rounds in which they take turns.

#ifndef CLBLAST_BENCHMARKS_COMPARISON_H_
#define CLBLAST_BENCHMARKS_COMPARISON_H_

#include <functional>
#include <vector>

#include "benchmark/benchmark.h"
#include "benchmarks/library.h"

namespace clblast::benchmarks {

// Ours, and then those of the device's vendor and CLBlast that are installed.
std::vector<std::unique_ptr<Library>> LibrariesForDevice();

// Reports our time, the others' as counters, and each of theirs over ours.
// `call` starts one call, or returns false if the library refuses it.
// `is_right` checks the result after the last. A library that fails either has
// no figure.
void Compare(benchmark::State& state,
             const std::vector<std::unique_ptr<Library>>& libraries,
             const std::function<bool(Library&)>& call,
             const std::function<bool(Library&)>& is_right);

// Whether our library has failed in any comparison.
bool HasFailed();

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_COMPARISON_H_
