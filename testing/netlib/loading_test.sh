#!/usr/bin/env bash
# Usage: loading_test.sh ARCHIVE
# The library loads under any name, and beside any other libraries.
set -euo pipefail
# shellcheck source=testing/netlib/mocks/build.sh
source testing/netlib/mocks/build.sh

blas a 100
plugin a.so -la

echo "It needs only the C library:"
if env -u LD_PRELOAD ldd "$library" | grep '=>' | grep -vE 'lib(c|dl|pthread)\.so'; then
  failures=$((failures + 1))
fi

echo "As the only BLAS, through a link:"
mkdir only
blas stand_in 0 -Wl,-soname,libblas.so.3
plugin user.so -lstand_in
ln -s "$library" only/libblas.so.3
gcc -O2 -pthread "$mocks/program.c" -L. -Wl,--no-as-needed -lstand_in -ldl -o linked
LD_LIBRARY_PATH=only prints '11 29 1' now=./user.so cd 0.Tail 0.Product 0.Same
LD_LIBRARY_PATH=only program=./linked prints '11' now=./user.so 0.Tail
LD_LIBRARY_PATH=only preloaded '11 111' now=./user.so now=./a.so 0.Tail 1.Tail

echo "Preloaded, with a copy of it as the system's BLAS:"
cp -a "$tree/lib" copy
ln -s libclblast_netlib.so.1 copy/libblas.so.3
LD_LIBRARY_PATH=copy preloaded '11' now=./user.so 0.Tail

echo "Beside another libclblast.so.1, which keeps its name:"
mkdir other
shared other/libclblast.so.1 "$mocks/plugin.c" -la
CLBLAST_NETLIB_OFFLOAD=always LD_LIBRARY_PATH=other preloaded '29' now=./a.so 0.Product
CLBLAST_NETLIB_OFFLOAD=always LD_LIBRARY_PATH=other preloaded '29 100' \
  now=./a.so 0.Product now=libclblast.so.1 1.Same
CLBLAST_NETLIB_OFFLOAD=always LD_PRELOAD="${LD_PRELOAD:-} other/libclblast.so.1" \
  preloaded '29' now=./a.so 0.Product

echo "Where OpenCL's loader is broken:"
mkdir broken
touch broken/libOpenCL.so.1
CLBLAST_NETLIB_OFFLOAD=always LD_LIBRARY_PATH=broken preloaded '129.42' now=./a.so 0.Product
logged "goes to the host's BLAS, because .*libOpenCL"

finish
