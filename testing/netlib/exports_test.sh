#!/usr/bin/env bash
# Usage: exports_test.sh LIBRARY HEADER
# The library exports what its header declares and the functions of the
# reference BLAS, and nothing else.
set -euo pipefail

symbols() { nm --dynamic --defined-only --format=just-symbols "$1"; }

# The names that end in sub_ are helpers of the reference's own CBLAS.
reference=$(dpkg -L libblas3 | grep '/libblas\.so\.3$')
expected=$({
  grep -oP '\bcblas_\w+(?=\()' "$2"
  symbols "$reference" | grep -E '^cblas_|_$' | grep -v 'sub_$'
} | sort -u)
diff <(echo "$expected") <(symbols "$1" | sort)
