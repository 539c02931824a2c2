// The Google Benchmark program of one BLAS level. It times our library on that
// level's part of clblast-bench's table, or on the cases that are named:
//
//   ./bazelw run //benchmarks:level3 -- --benchmark_filter=SGEMM
//   ./bazelw run //benchmarks:level3_gpu -- DGEMM/NT/500x2000x300

#ifndef CLBLAST_BENCHMARKS_LEVEL_H_
#define CLBLAST_BENCHMARKS_LEVEL_H_

namespace clblast::benchmarks {

// Returns the exit status.
int RunLevel(int level, int argc, char** argv);

}  // namespace clblast::benchmarks

#endif  // CLBLAST_BENCHMARKS_LEVEL_H_
