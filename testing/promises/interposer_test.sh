#!/usr/bin/env bash
# Usage: interposer_test.sh SOURCE LIBRARY...
# The tests can only fail and count the OpenCL functions that the interposer has.
set -euo pipefail

functions=$(nm -D --undefined-only "${@:2}" | grep -Eo '\bcl[A-Z][A-Za-z]+' | sort -u)
for function in $functions; do
  if ! grep -Eq "^[a-z_*]+ $function\(" "$1"; then
    echo "$1 lacks $function"
    exit 1
  fi
done
