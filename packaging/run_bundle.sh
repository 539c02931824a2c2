#!/usr/bin/env bash
# Runs the programs of a GPU bundle.
set -euo pipefail

bundle=$(dirname "$(realpath "$0")")
temporary=$(mktemp -d)
trap 'rm -rf "$temporary"' EXIT
export LD_LIBRARY_PATH=$bundle/lib${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}

run_tests() {
  local archive shard shards log pids=() status=0
  for archive in "$bundle"/openblas/*.gz; do
    gzip -dc "$archive" >"$temporary/$(basename "$archive" .gz)"
  done
  export LD_LIBRARY_PATH=$temporary:$LD_LIBRARY_PATH OPENBLAS_NUM_THREADS=1
  export CLBLAST_CACHE_DIR='' CLBLAST_TUNING_DIR=''
  # The driver's compiler takes most of the time, so use every core.
  shards=$(nproc)
  for ((shard = 0; shard < shards; shard++)); do
    GTEST_TOTAL_SHARDS=$shards GTEST_SHARD_INDEX=$shard \
      "$bundle/bin/gpu_test" --gtest_brief=1 "$@" >"$temporary/shard_$shard.log" 2>&1 &
    pids+=($!)
  done
  "$bundle/bin/c_api_test" || status=1
  "$bundle/bin/environment_test" --gtest_brief=1 || status=1
  for shard in "${!pids[@]}"; do
    wait "${pids[shard]}" || status=1
  done
  for log in "$temporary"/shard_*.log; do cat "$log"; done
  if ((status == 0)); then echo "All tests passed."; else echo "Some tests FAILED."; fi
  return "$status"
}

# The other programs must not find CLBlast.
with_clblast() { LD_LIBRARY_PATH=$bundle/clblast:$LD_LIBRARY_PATH "$@"; }

bin=$bundle/bin
case ${1:-} in
  tests) run_tests "${@:2}" ;;
  bench) with_clblast "$bin/clblast-bench" "${@:2}" ;;
  figures) with_clblast "$bin/figures.sh" "$bin/clblast-bench" "$bin/report.py" "${@:2}" ;;
  tuning) "$bin/tuning.sh" "$bin/clblast" "$bin/clblast-bench" "${@:2}" ;;
  caches | clblast) "$bin/$1" "${@:2}" ;;
  *)
    echo "Usage: $0 tests [GOOGLETEST_FLAG...]"
    echo "       $0 bench [FLAG...] [CASE...]"
    echo "       $0 figures FOLDER [FLAG...]"
    echo "       $0 tuning SIDE SECONDS [RUNS]"
    echo "       $0 clblast COMMAND..."
    echo "       $0 caches [fill]"
    echo "CLBLAST_PLATFORM and CLBLAST_DEVICE choose the device."
    [[ ${1:-} == --help ]]
    ;;
esac
