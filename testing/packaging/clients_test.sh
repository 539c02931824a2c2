#!/usr/bin/env bash
# Clients find the unpacked archive with CMake and pkg-config, and run on it.
set -euo pipefail
# shellcheck source=testing/packaging/unpack.sh
source testing/packaging/unpack.sh

cp -RL examples "$folder/examples"
cd "$folder"

multiplies() {
  "$@" | tee output
  grep -qx '139 154' output || fail "$* gave a wrong product"
}

echo "The tree needs only OpenCL and the C and C++ runtimes:"
for file in "$tree"/lib/*.so.1 "$tree"/bin/{clblast,clblast-bench}; do
  if ldd "$file" | grep '=>' | grep -vF "=> $tree/" |
    grep -vE 'lib(c|m|dl|pthread|gcc_s|stdc\+\+|OpenCL)\.so'; then
    fail "$file needs more"
  fi
done

echo "CMake:"
cmake -S examples/cmake -B build -DCMAKE_PREFIX_PATH="$tree"
cmake --build build
multiplies build/sgemm
multiplies build/sgemm_c
multiplies build/netlib

# finds VERSION
finds() {
  mkdir -p probe
  printf '%s\n' 'cmake_minimum_required(VERSION 3.19)' 'project(probe C)' \
    "find_package(CLBlast $1 REQUIRED PATHS $tree NO_DEFAULT_PATH)" >probe/CMakeLists.txt
  cmake -S probe -B probe/build >probe/log 2>&1
}
for version in '' '1.7.0 EXACT' 1.5...1.7; do
  finds "$version" || fail "CMake refuses version '$version'"
done
for version in 1.8 2 '1.5...<1.7'; do
  if finds "$version"; then fail "CMake accepts version $version"; fi
done

echo "pkg-config:"
export PKG_CONFIG_PATH=$tree/lib/pkgconfig LD_LIBRARY_PATH=$tree/lib
pkg-config --exact-version=1.7.0 clblast
[[ $1 == */clblast-$(pkg-config --variable=implementation_version clblast).tar.gz ]]
read -ra flags < <(pkg-config --cflags --libs clblast)
gcc examples/sgemm.c "${flags[@]}" -o sgemm
multiplies ./sgemm
read -ra flags < <(pkg-config --cflags --libs clblast_netlib)
gcc examples/netlib.c "${flags[@]}" -o netlib
multiplies ./netlib

echo "The version is the same everywhere:"
version=$(pkg-config --variable=implementation_version clblast)
read -ra flags < <(pkg-config --cflags --libs clblast)
g++ -x c++ - "${flags[@]}" -o version <<'END'
#include <clblast.h>
#include <clblast_c.h>
#include <iostream>
int main() {
  std::cout << clblast::GetImplementationVersion() << " " << CLBlastGetImplementationVersion();
}
END
[[ $(./version) == "$version $version" ]] || fail "the functions give $(./version)"
for program in clblast clblast-bench; do
  "$tree/bin/$program" --version | grep -F "$program $version "
done

echo "As the only BLAS, under the host's name:"
mkdir only
ln -s "$tree/lib/libclblast_netlib.so.1" only/libblas.so.3
LD_LIBRARY_PATH=$folder/only:$tree/lib CLBLAST_LOG=1 multiplies ./netlib 2>log
grep Gemm log
