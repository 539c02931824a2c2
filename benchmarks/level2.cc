// Google Benchmark on the matrix-vector routines.

#include "benchmarks/level.h"

int main(int argc, char** argv) {
  return clblast::benchmarks::RunLevel(2, argc, argv);
}
