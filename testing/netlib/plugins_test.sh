#!/usr/bin/env bash
# Usage: plugins_test.sh ARCHIVE
# With the library preloaded, each caller reaches the BLAS that it would without.
set -euo pipefail
# shellcheck source=testing/netlib/mocks/build.sh
source testing/netlib/mocks/build.sh

blas a 100
blas b 200
blas global 300
plugin a.so -la -Wl,-z,lazy
plugin b.so -lb -Wl,-z,lazy
plugin a_hard.so -la -DWITH_POINTERS -fno-plt -Wl,-z,now,-z,relro
plugin b_hard.so -lb -DWITH_POINTERS -fno-plt -Wl,-z,now,-z,relro
plugin within.so "$mocks/blas.c" -DMARK=400
plugin libbare.so -Wl,-z,lazy
shared root_a.so -lbare -la
shared root_b.so -lbare -lb

echo "Plug-ins with a BLAS each, linked at once or lazily:"
for mode in now lazy deep; do
  either_way '211 111 211 129.42 229.42 100 200' \
    $mode=./a.so $mode=./b.so 1.Tail 0.Tail 1.Tail 0.Product 1.Product 0.Same 1.Same
  either_way '111 211 411' $mode=./a.so $mode=./b.so $mode=./within.so race
done
either_way 'DGEMM:1@200 5 DGEMM:1@100 5' now=./a.so now=./b.so 1.Illegal 0.Illegal
either_way '111 211 111' now=./a.so 0.Tail fork now=./b.so 1.Tail 0.Tail

echo "Pointers that the program calls, and those from dlsym:"
either_way '211 111 211 111 211 111' now=./a_hard.so now=./b_hard.so \
  '1*kTable' '0*kTable' '1*copied' '0*copied' 1.Tail 0.Tail
either_way '211.5 111.5 211.5' now=./a.so now=./b.so 1.LookedUp 0.LookedUp 1.LookedUp

echo "A BLAS that the caller does not name, but its root does:"
either_way '111 129.42' now=./root_a.so 0.Tail 0.Product
either_way '111 gone 111' now=./root_a.so now=./root_b.so 1.Tail 0- 1.Tail

echo "One plug-in where another was:"
either_way '111 gone 211 gone 111 gone 411 gone' \
  now=./a.so 0.Tail 0- now=./b.so 1.Tail 1- lazy=./a.so 2.Tail 2- now=./within.so 3.Tail 3-

echo "The global scope comes first, as it was when the caller was linked:"
either_way '311 311' global=./libglobal.so now=./a.so lazy=./b.so 1.Tail 2.Tail
either_way '111 311' now=./a.so lazy=./b.so global=./libglobal.so 0.Tail 1.Tail
either_way '311' lazy=./libbare.so global=./libglobal.so 0.Tail
either_way '111' global=./libglobal.so deep=./a.so 1.Tail
either_way 'kept 311' global=./libglobal.so now=./a.so 0- 1.Tail

echo "A constructor that waits for a thread which calls:"
plugin thread.so -la -DWITH_THREAD -pthread -Wl,-z,lazy
either_way '111' now=./thread.so 0.Early
either_way '111' lazy=./thread.so 0.Early
# Lazily, the dynamic linker itself would deadlock here.
either_way '311' global=./libglobal.so now=./thread.so 1.Early

echo "A BLAS that was loaded earlier, under another name:"
ln -s liba.so libalias.so
blas other 0 -Wl,-soname,libalias.so
plugin alias.so -lother
either_way '111' now=./a.so now=./alias.so 1.Tail

echo "A name that we share with OpenBLAS:"
either_way '102' now=./a.so 0.Sum

echo "A program that is built for gprof:"
gcc -O2 -pg -rdynamic -pthread "$mocks/program.c" -ldl -o profiled
program=./profiled either_way '229.42 129.42' now=./a.so lazy=./b.so 1.Product 0.Product

echo "The log:"
CLBLAST_LOG=1 preloaded '111 211' now=./a.so now=./b.so 0.Tail 1.Tail
logged "the host's BLAS for cblas_ddot is $folder/liba.so"
logged "the host's BLAS for cblas_ddot is $folder/libb.so"

finish
