#!/usr/bin/env bash
# Usage: run.sh [SECONDS]
# Fuzzes each reader for that long, by default ten minutes. A finding is left in
# the checkout as crash-*: once it is fixed, move it to the reader's corpus.
set -euo pipefail
cd "$(dirname "$0")/../.."

inputs=$(mktemp -d)
trap 'rm -rf "$inputs"' EXIT
for corpus in "$PWD"/testing/fuzz/corpus/*; do
  reader=${corpus##*/}
  mkdir "$inputs/$reader"
  ./bazelw run --config=fuzz "//testing/fuzz:${reader}_fuzzer" -- \
    "-max_total_time=${1:-600}" "-artifact_prefix=$PWD/" "$inputs/$reader" "$corpus"
done
