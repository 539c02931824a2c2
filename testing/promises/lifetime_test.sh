#!/usr/bin/env bash
# Usage: lifetime_test.sh PROGRAM LIBRARY
# The library must survive each scenario that a bare OpenCL program survives.
set -euo pipefail

program=$1
library=$(realpath "$2")
CLBLAST_CACHE_DIR=$(mktemp -d)
export CLBLAST_CACHE_DIR
trap 'rm -rf "$CLBLAST_CACHE_DIR"' EXIT
ulimit -c 0
# Freed memory must not go on looking valid.
export MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0

# Where the driver cannot do even this, nothing below would be tested.
"$program" return_after_one_call

status=0
for scenario in $("$program"); do
  if ! timeout 120 "$program" "$scenario" >/dev/null 2>&1; then
    echo "$scenario: skipped, since the driver alone does not survive it"
    continue
  fi
  rm -f "$CLBLAST_CACHE_DIR"/*
  for cache in empty filled; do
    if timeout 120 "$program" "$scenario" "$library"; then
      echo "$scenario, disk cache $cache: passed"
    else
      echo "$scenario, disk cache $cache: FAILED"
      status=1
    fi
  done
done
exit "$status"
