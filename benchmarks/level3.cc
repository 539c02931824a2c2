// Google Benchmark on the matrix-matrix routines.

#include "benchmarks/level.h"

int main(int argc, char** argv) {
  return clblast::benchmarks::RunLevel(3, argc, argv);
}
