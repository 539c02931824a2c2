#!/usr/bin/env bash
# Installing gives the archive's tree, and overwrites nothing of the user's.
set -euo pipefail
# shellcheck source=testing/packaging/unpack.sh
source testing/packaging/unpack.sh

archive=$1
install_in() { BUILD_WORKING_DIRECTORY=$folder packaging/install "$archive" "$@"; }
same_as_archive() {
  diff -r --no-dereference "$tree/share/doc" "$1/share/doc"
  diff -r --no-dereference "$tree" "$1" --exclude=share
}

# refuses PREFIX MESSAGE: and leaves the folder as it was.
refuses() {
  local before message
  before=$(find "$folder" -printf '%p %s %T@\n')
  if message=$(install_in "$1" 2>&1); then fail "installed in '$1'"; fi
  [[ $message == *"$2"* ]] || fail "unexpected message: $message"
  [[ $before == "$(find "$folder" -printf '%p %s %T@\n')" ]] || fail "'$1' was changed"
}

echo "A relative prefix, twice, then moved:"
install_in "a prefix"
install_in "a prefix"
mv "$folder/a prefix" "$folder/moved"
same_as_archive "$folder/moved"
"$folder/moved/bin/clblast" devices
tuners=("$folder"/moved/bin/clblast_tuner_*)
((${#tuners[@]} == 14)) || fail "there are ${#tuners[@]} tuner programs"
for tuner in "${tuners[@]}"; do
  "$tuner" --help | grep "^Usage: ${tuner##*/} "
done

echo "The benchmark runs, and does not take our library for CLBlast:"
bench=$folder/moved/bin/clblast-bench ours=$folder/moved/lib/libclblast.so.1
"$bench" --rounds 1 --round-ms 1 --libraries ours SAXPY/100 | grep -E '^SAXPY/100 +[0-9]'
if message=$("$bench" --libraries clblast --clblast "$ours" SAXPY/100 2>&1); then
  fail "ours was timed as CLBlast"
fi
[[ $message == *"is not CLBlast"* ]] || fail "unexpected message: $message"
# Only ours would log the call.
output=$(LD_LIBRARY_PATH=${ours%/*} CLBLAST_LOG=1 "$bench" --rounds 0 --keep-openblas-env SAXPY/100 2>&1)
(($(grep -c 'Axpy<' <<<"$output") == 1)) || fail "ours did not run just once: $output"

echo "Over an older version:"
mkdir "$folder/old"
cp -a "$tree" "$folder/old/clblast"
echo '/* Older. */' >"$folder/old/clblast/include/clblast.h"
tar -C "$folder/old" -czf "$folder/old.tar.gz" clblast
archive=$folder/old.tar.gz install_in upgraded
install_in upgraded
same_as_archive "$folder/upgraded"

echo "Over the user's files:"
echo '/* Mine. */' >>"$folder/upgraded/include/clblast_c.h"
refuses upgraded "$folder/upgraded/include/clblast_c.h"
mkdir -p "$folder/other/lib"
ln -s libclblast.so.1.5.3 "$folder/other/lib/libclblast.so.1"
refuses other "$folder/other/lib/libclblast.so.1"
touch "$folder/file"
refuses file "$folder/file"
refuses "" "PREFIX is empty"
