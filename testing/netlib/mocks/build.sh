# shellcheck shell=bash
# For tests that run program.c on plug-ins. Moves to a folder that has the
# program, and sets $library. A test ends with `finish`.

# shellcheck source=testing/packaging/unpack.sh
source testing/packaging/unpack.sh

library=$tree/lib/libclblast_netlib.so.1
mocks=$PWD/testing/netlib/mocks
program=./program
failures=0
cd "$folder" || exit
gcc -O2 -pthread "$mocks/program.c" -ldl -o program

# shared FILE FLAG...: links a library that looks for others in this folder.
shared() {
  gcc -O2 -fPIC -shared -o "$1" -Wl,-soname,"${1##*/}",-rpath,"$folder",--no-as-needed -L. "${@:2}"
}
# blas NAME MARK FLAG...
blas() { shared "lib$1.so" "$mocks/blas.c" -DMARK="$2" "${@:3}"; }
# plugin FILE FLAG...
plugin() { shared "$1" "$mocks/plugin.c" "${@:2}"; }

# prints EXPECTED COMMAND...: runs the program as it is.
prints() {
  local output
  output=$(timeout 120 env LD_PRELOAD="${LD_PRELOAD:-} ${preload:-}" "$program" "${@:2}" 2>log) || output+="and failed"
  [[ $output == "$1 " ]] && return
  echo "${*:2}: expected '$1', got '$output', preloading '${preload:-}'"
  head -n 5 log
  failures=$((failures + 1))
}
preloaded() { preload=$library prints "$@"; }
# The dynamic linker itself confirms what is expected.
either_way() {
  prints "$@"
  preloaded "$@"
}

# logged PATTERN: by the last run.
logged() {
  grep -q "$1" log && return
  echo "The log lacks '$1'"
  failures=$((failures + 1))
}

finish() { ((failures == 0)) || fail "$failures checks failed"; }
