// Google Benchmark on the vector routines.

#include "benchmarks/level.h"

int main(int argc, char** argv) {
  return clblast::benchmarks::RunLevel(1, argc, argv);
}
