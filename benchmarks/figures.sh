#!/usr/bin/env bash
# Usage: figures.sh CLBLAST_BENCH REPORT_PY FOLDER [FLAG...]
# Measures the table and the series, and puts results.json, tables.md and
# speed.svg in a new FOLDER. The flags go to clblast-bench.
set -euo pipefail

bench=$(realpath "$1") report=$(realpath "$2") folder=${3:-}
if [[ -z $folder || $folder == -* ]]; then
  echo "Name a new folder for the figures, and then any flags of clblast-bench." >&2
  exit 1
fi
shift 3
cd "${BUILD_WORKING_DIRECTORY:-.}"
if [[ -n $(ls -A "$folder" 2>/dev/null) ]]; then
  echo "$folder has files in it: name a new or an empty folder" >&2
  exit 1
fi
mkdir -p "$folder"

status=0 strict=()
CLBLAST_MATH=default "$bench" --table --series "$@" --json "$folder/results.json" || status=$?
[[ -e $folder/results.json ]] || exit "$status"
# Only beside cuBLAS is there a split to turn off.
if grep -q '"vendor":"cuBLAS"' "$folder/results.json"; then
  CLBLAST_MATH=strict "$bench" --table --series "$@" --libraries ours,vendor \
    --json "$folder/strict.json" || status=$?
  strict=(--strict "$folder/strict.json")
fi
python3 "$report" tables "$folder/results.json" "${strict[@]}" >"$folder/tables.md"
python3 "$report" plot "$folder/results.json" "${strict[@]}" >"$folder/speed.svg"
echo "Wrote $folder/tables.md and $folder/speed.svg"
exit "$status"
