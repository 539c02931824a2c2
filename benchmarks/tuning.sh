#!/usr/bin/env bash
# Usage: tuning.sh CLBLAST CLBLAST_BENCH SIDE SECONDS [RUNS]
# Shows that the search finds its own way: times SGEMM with the defaults, with a
# poor start, and with what `clblast tune` makes of that start. The search never
# looks at the defaults. The split is off, so a GPU tunes the portable kernel.
# The three take turns, RUNS times (5), and each is given its median.
set -euo pipefail

clblast=$1 bench=$2 side=${3:-} seconds=${4:-} runs=${5:-5}
if [[ ! $side =~ ^[1-9][0-9]*$ || ! $runs =~ ^[1-9][0-9]*$ || -z $seconds ]]; then
  echo "The arguments are SIDE SECONDS [RUNS], such as 1024 60 5." >&2
  exit 1
fi
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
mkdir "$folder"/{defaults,start,tuned}
export CLBLAST_MATH=strict CLBLAST_CACHE_DIR=$folder/cache

cat >"$folder/start/start.json" <<END
{"format": 1, "device": "$("$clblast" info | sed -n 's/^Device: *//p')", "kernels": {
  "Xgemm": {"single": {"MWG": 16, "NWG": 16, "KWG": 8, "MDIMC": 8, "NDIMC": 8, "MDIMA": 8,
    "NDIMB": 8, "KWI": 1, "VWM": 1, "VWN": 1, "STRM": 0, "STRN": 0, "SA": 0, "SB": 0,
    "GEMMK": 0, "KREG": 1}}}}
END
cp "$folder/start/start.json" "$folder/tuned"
export CLBLAST_TUNING_DIR=$folder/tuned
"$clblast" tune --kernels=Xgemm --sizes="$side" --budget="$seconds"
"$clblast" info --precisions=single | grep 'Xgemm '

for ((run = 0; run < runs; run++)); do
  for set in defaults start tuned; do
    CLBLAST_TUNING_DIR=$folder/$set "$bench" --libraries ours "SGEMM/$side" |
      awk '/^SGEMM/ {print $2; if ($2 == "-") print >"/dev/stderr"}' >>"$folder/$set.us"
  done
done

median() {
  sort -g "$folder/$1.us" |
    awk '{us[NR] = $1} END {print (us[int((NR + 1) / 2)] + us[int(NR / 2) + 1]) / 2}'
}
awk -v defaults="$(median defaults)" -v start="$(median start)" -v tuned="$(median tuned)" 'BEGIN {
  printf "Defaults: %.0f us. Of their speed, the start has %.2f and the tuned set %.2f.\n",
    defaults, defaults / start, defaults / tuned }'
