#!/usr/bin/env bash
# Usage: on_oclgrind.sh TEST [ARGUMENT...]
# Runs a test on Oclgrind, once as each of the GPUs in SIMULATED_GPUS. Oclgrind
# only prints its findings, so this turns any of them into a failure.
set -euo pipefail

OCL_ICD_VENDORS=$(dirname "$(realpath "$(command -v oclgrind)")")/../lib/oclgrind/liboclgrind-rt-icd.so
export OCL_ICD_VENDORS CLBLAST_PLATFORM=0 CLBLAST_DEVICE=0
unset OCL_ICD_FILENAMES
export OCLGRIND_CHECK_API=1 OCLGRIND_DATA_RACES=1
# The check for uninitialised values, which a test asks for in its environment,
# crashes on what the optimiser and the inliner make.
if [[ -n ${OCLGRIND_UNINITIALIZED:-} ]]; then
  export OCLGRIND_BUILD_OPTIONS='-cl-opt-disable -Dalways_inline= -DOCLGRIND_TRACKS_VALUES'
fi
export OCLGRIND_MAX_ERRORS=5 OCLGRIND_NUM_THREADS=1
# Enough for deep products to be cut into many slices.
export OCLGRIND_COMPUTE_UNITS=32

output=$(mktemp)
trap 'rm -f "$output"' EXIT
# The first lines of reports about the API, the host's accesses and the simulator,
# and a line of every report about a kernel.
readonly findings=$'^(Oclgrind - |Invalid (read|write)|OCLGRIND FATAL ERROR|\tKernel: )'

for gpu in ${SIMULATED_GPUS:-desktop phone}; do
  case $gpu in
    desktop) export OCLGRIND_MAX_WGSIZE=256 OCLGRIND_LOCAL_MEM_SIZE=32768 ;;
    phone) export OCLGRIND_MAX_WGSIZE=64 OCLGRIND_LOCAL_MEM_SIZE=16384 ;;
    *) echo "SIMULATED_GPUS has '$gpu', but may have 'desktop' and 'phone'" && exit 2 ;;
  esac
  echo "Oclgrind, with the limits of a $gpu:"
  "$@" 2>&1 | tee "$output"
  if grep -Eaq "$findings" "$output"; then
    echo "FAILED: Oclgrind has reported the above."
    exit 1
  fi
done
