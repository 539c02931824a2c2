#!/usr/bin/env bash
# Usage: sanitized.sh TEST [ARGUMENT...]
# Runs a test that was built with a sanitizer.
set -euo pipefail

readonly here=$TEST_SRCDIR/$TEST_WORKSPACE/testing/devices
# POCL's compiler replaces the signal stack, which AddressSanitizer then cannot free.
export ASAN_OPTIONS=use_sigaltstack=0
# GCC 12's runtime can misread where a driver's thread-local data is, and the search for leaks then crashes.
ASAN_OPTIONS+=:intercept_tls_get_addr=0
export LSAN_OPTIONS=suppressions=$here/drivers_leaks.txt:print_suppressions=0
export UBSAN_OPTIONS=print_stacktrace=1
export TSAN_OPTIONS=halt_on_error=1
exec "$@"
