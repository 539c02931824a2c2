#!/usr/bin/env bash
# Usage: conventions_test.sh ARCHIVE
# Calls of any convention reach the host intact, and only ours go to the device.
set -euo pipefail
# shellcheck source=testing/netlib/mocks/build.sh
source testing/netlib/mocks/build.sh

blas narrow 100
blas wide 200 -DWIDE
blas f2c 300 -DF2C
# With no dcopy_, and a ddot_ that is wrong, nothing shows its integers' width.
blas unknown 400 -DONLY_PRODUCTS
plugin narrow.so -lnarrow
plugin wide.so -lwide -DWIDE
plugin f2c.so -lf2c -DF2C
plugin unknown.so -lunknown
calls=(0.Backwards 0.Product 0.SingleDot 0.ComplexDot)

for scope in now global; do
  echo "On the host, opened with $scope:"
  either_way '110 129.42 6 109' $scope=./narrow.so "${calls[@]}"
  either_way '210 229.42 6 209' $scope=./wide.so "${calls[@]}"
  either_way '310 329.42 6 309' $scope=./f2c.so "${calls[@]}"
done

echo "The reference with 64-bit integers:"
plugin reference.so -DWIDE -DONLY_STANDARD "$(dpkg -L libblas64-3 | grep '/libblas64\.so\.3$')"
either_way '10 29 6 9' global=./reference.so "${calls[@]}"

echo "With every call offered to the device:"
export CLBLAST_NETLIB_OFFLOAD=always
preloaded '10 29 6 9' now=./narrow.so "${calls[@]}"
preloaded '210 229.42 6 209' global=./wide.so "${calls[@]}"
logged 'not known to have 32-bit integers'
preloaded '10 29 6 309' global=./f2c.so "${calls[@]}"
preloaded '410 429.42 6 409' now=./unknown.so "${calls[@]}"
preloaded '10 29 6 9' now=./reference.so "${calls[@]}"
preloaded '29 229.42 29' now=./narrow.so now=./wide.so 0.Product 1.Product 0.Product

finish
