#!/usr/bin/env bash
# Usage: gpu_bundle.sh PROGRAM... -- [FOLDER]
# Puts the programs and the libraries that they need in FOLDER (gpu_bundle in the
# checkout, by default), to be run on a machine that has only an OpenCL driver.
set -euo pipefail

programs=()
while [[ $1 != -- ]]; do
  programs+=("$(realpath "$1")")
  shift
done
runner=$(realpath packaging/run_bundle.sh)
scripts=("$PWD"/benchmarks/{figures.sh,report.py,tuning.sh} "$PWD/testing/promises/lifetime_test.sh")
library=$(realpath clblast/libclblast.so.1)
cd "$BUILD_WORKING_DIRECTORY"
folder=${2:-$BUILD_WORKSPACE_DIRECTORY/gpu_bundle}
if [[ -n $(ls -A "$folder" 2>/dev/null) && ! -e $folder/.gpu_bundle ]]; then
  echo "$folder has other files in it: name a new or an empty folder" >&2
  exit 1
fi

mkdir -p "$folder"/{bin,clblast,lib,openblas}
touch "$folder/.gpu_bundle"
install "$runner" "$folder/run"
install --strip "${programs[@]}" "$folder/bin"
install "${scripts[@]}" "$folder/bin"
# For the test that loads it by its path.
install --strip "$library" "$folder/bin"

# CLBlast, for the benchmark to compare with. Only ours has that function.
for path in $(PATH=$PATH:/sbin ldconfig -p | awk '$1 == "libclblast.so.1" {print $NF}'); do
  if ! grep -q CLBlastGetLastErrorMessage "$path"; then
    install "$path" "$folder/clblast/libclblast.so.1"
    break
  fi
done

# The C and C++ runtimes and the ICD loader belong to the other machine.
ldd "${programs[@]}" "$library" | awk '$2 == "=>" {print $1, $3}' | sort -u | while read -r name path; do
  case $name in
    libc.so* | libm.so* | libdl.so* | libpthread.so* | librt.so*) ;;
    libstdc++.so* | libgcc_s.so* | libOpenCL.so*) ;;
    # OpenBLAS alone is 35 MiB. The runner unpacks it.
    libopenblas.so*) gzip -c "$path" >"$folder/openblas/$name.gz" ;;
    *) install --strip "$path" "$folder/lib/$name" ;;
  esac
done
echo "$folder has $(du -sm "$folder" | cut -f 1) MiB. Start with: $folder/run --help"
