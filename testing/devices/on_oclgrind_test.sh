#!/usr/bin/env bash
# Each kind of mistake must fail a test under Oclgrind, or passing means nothing.
set -euo pipefail

run() { testing/devices/on_oclgrind.sh testing/devices/faulty_kernel "$1" >"$TEST_TMPDIR/log"; }

export OCLGRIND_UNINITIALIZED=1
run none
for mistake in race stray uninitialised misuse; do
  if run "$mistake" || ! grep -q '^FAILED: Oclgrind has reported' "$TEST_TMPDIR/log"; then
    echo "The mistake '$mistake' went unnoticed."
    exit 1
  fi
done
