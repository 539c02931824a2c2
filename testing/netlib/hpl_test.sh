#!/usr/bin/env bash
# Usage: hpl_test.sh ARCHIVE
# Debian's hpcc passes HPL's residual check on two MPI ranks, each with the library
# preloaded and a device of its own.
set -euo pipefail
# shellcheck source=testing/packaging/unpack.sh
source testing/packaging/unpack.sh

library=$tree/lib/libclblast_netlib.so.1
cd "$folder"

# The example's problem, smaller, on a grid of 1 x 2.
sed -E 's/^[0-9]+( +Ns)$/400\1/; s/^[0-9]+( +Ps)$/1\1/' \
  /usr/share/doc/hpcc/examples/_hpccinf.txt >hpccinf.txt

export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 HOME=$folder
# shellcheck disable=SC2016  # Each rank expands its own number.
timeout 600 mpirun -np 2 --oversubscribe --mca btl self,vader --mca plm isolated \
  -x LD_PRELOAD="${LD_PRELOAD:-} $library" -x CLBLAST_NETLIB_OFFLOAD=always -x CLBLAST_LOG=1 \
  -x CLBLAST_PLATFORM=0 -x POCL_DEVICES='pthread pthread' -x POCL_MAX_PTHREAD_COUNT=1 \
  sh -c 'CLBLAST_DEVICE=$OMPI_COMM_WORLD_LOCAL_RANK exec hpcc 2>rank$OMPI_COMM_WORLD_RANK.log'

grep -F '||Ax-b||_oo/' hpccoutf.txt | grep PASSED
grep -x 'Success=1' hpccoutf.txt
if grep -E 'FAILED|clblast_netlib:' hpccoutf.txt rank?.log | grep -v "the host's BLAS for"; then
  exit 1
fi
for rank in 0 1; do
  calls=$(grep -c 'Gemm' rank$rank.log)
  echo "Rank $rank ran $calls products on its device."
done
