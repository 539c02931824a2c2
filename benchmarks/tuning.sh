#!/usr/bin/env bash
# Usage: tuning.sh CLBLAST GEMM_BENCHMARK SIDE SECONDS
# Shows that the search finds its own way: times SGEMM with the defaults, with a
# poor start, and with what `clblast tune` makes of that start. The search never
# looks at the defaults. The split is off, so a GPU tunes the portable kernel.
set -euo pipefail

clblast=$1 benchmark=$2 side=$3 seconds=$4
CLBLAST_TUNING_DIR=$(mktemp -d)
trap 'rm -rf "$CLBLAST_TUNING_DIR"' EXIT
export CLBLAST_TUNING_DIR CLBLAST_MATH=strict CLBLAST_CACHE_DIR=''

microseconds() {
  "$benchmark" --benchmark_format=csv "SGEMM/NN/${side}x${side}x$side" 2>/dev/null |
    awk -F , '/^"SGEMM/ {print $3}'
}

defaults=$(microseconds)
cat >"$CLBLAST_TUNING_DIR/start.json" <<END
{"format": 1, "device": "$("$clblast" info | sed -n 's/^Device: *//p')", "kernels": {
  "Xgemm": {"single": {"MWG": 16, "NWG": 16, "KWG": 8, "MDIMC": 8, "NDIMC": 8, "MDIMA": 8,
    "NDIMB": 8, "KWI": 1, "VWM": 1, "VWN": 1, "STRM": 0, "STRN": 0, "SA": 0, "SB": 0,
    "GEMMK": 0, "KREG": 1}}}}
END
start=$(microseconds)
"$clblast" tune --kernels=Xgemm --sizes="$side" --budget="$seconds" 2>/dev/null
"$clblast" info --precisions=single | grep 'Xgemm '
awk -v defaults="$defaults" -v start="$start" -v tuned="$(microseconds)" 'BEGIN {
  printf "Defaults: %.0f us. Of their speed, the start has %.2f and the tuned set %.2f.\n",
    defaults, defaults / start, defaults / tuned }'
