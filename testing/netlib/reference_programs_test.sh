#!/usr/bin/env bash
# Usage: reference_programs_test.sh ARCHIVE INTERFACE:PRECISION...
# Runs Netlib's test programs (Debian's libblas-test) at all three levels, with
# the library preloaded and every call on the device. For example: cblas:s fortran:z
set -euo pipefail
# shellcheck source=testing/packaging/unpack.sh
source testing/packaging/unpack.sh

library=$tree/lib/libclblast_netlib.so.1
programs=$(dirname "$(dpkg -L libblas-test | grep '/xblat1s$')")
cd "$folder"

symbols() { nm --dynamic --without-symbol-versions --format=just-symbols "$@" | sort; }

# check PROGRAM INPUT
check() {
  local program=$programs/$1 routines missing expected passes exits
  # The reference would stand in, silently, for a function that we lack.
  routines=$(symbols --undefined-only "$program" | comm -12 - <(symbols "$programs/libblas.so.3") |
    grep -E '^(cblas_\w+|[a-z0-9]+_)$')
  missing=$(comm -23 <(echo "$routines") <(symbols --defined-only "$library"))
  [[ -z $missing ]] || fail "$1 needs $missing"

  rm -f ./*.out
  CLBLAST_NETLIB_OFFLOAD=always LD_PRELOAD="${LD_PRELOAD:-} $library" LD_LIBRARY_PATH=$programs \
    "$program" <"$2" >stdout.out 2>&1
  cat ./*.out >report

  # The programs exit with 0 whatever they find. "clblast_netlib:" starts our
  # warning that a call went to the host's BLAS.
  if [[ $2 == /dev/null ]]; then
    expected=$(grep -ci 'test of subprogram' report)
    passes=$(grep -c -- '- PASS -' report)
    exits=$expected
  else
    expected=$(grep -c 'PUT F FOR NO TEST' "$2")
    passes=$(($(grep -c 'PASSED THE .*COMPUTATIONAL TESTS' report) / layouts))
    exits=$(grep -c 'PASSED THE TESTS OF ERROR-EXITS' report)
  fi
  if grep -qE 'FAIL|FATAL|SUSPECT|\*\*\*\*|clblast_netlib:' report ||
    ((expected == 0 || passes != expected || exits != expected)); then
    cat report
    echo "$1 FAILED"
    return 1
  fi
  echo "$1: $passes routines pass"
}

for choice in "${@:2}"; do
  p=${choice#*:}
  if [[ $choice == cblas:* ]]; then
    layouts=2
    check "x${p}cblat1" /dev/null
    check "x${p}cblat2" "$programs/${p}in2"
    check "x${p}cblat3" "$programs/${p}in3"
  else
    layouts=1
    check "xblat1$p" /dev/null
    check "xblat2$p" "$programs/${p}blat2.in"
    check "xblat3$p" "$programs/${p}blat3.in"
  fi
done
