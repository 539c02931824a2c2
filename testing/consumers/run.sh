#!/usr/bin/env bash
# Usage: run.sh [--nobuild]
# Builds and runs the example in two workspaces outside the checkout, which get
# its last commit through a file:// git URL: a module, and a WORKSPACE file.
# With --nobuild, Bazel resolves every target that it needs, and compiles none.
set -euo pipefail

readonly mode=${1:-}

checkout=$(realpath "$(dirname "$0")/../..")
commit=$(git -C "$checkout" rev-parse HEAD)
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT

# run_example NAME FILE [FLAG...]: the workspace's FILE comes from standard input.
run_example() {
  mkdir "$folder/$1"
  cat >"$folder/$1/$2"
  cp "$checkout/examples/sgemm.cc" "$folder/$1"
  cat >"$folder/$1/BUILD" <<'END'
load("@rules_cc//cc:defs.bzl", "cc_binary")

cc_binary(name = "sgemm", srcs = ["sgemm.cc"], deps = ["@clblast//clblast:api"])
END
  (
    cd "$folder/$1"
    trap '"$checkout/bazelw" clean --expunge' EXIT
    if [[ $mode == --nobuild ]]; then
      "$checkout/bazelw" build --nobuild "${@:3}" //:sgemm
    else
      "$checkout/bazelw" run "${@:3}" //:sgemm | tee output
      grep -qx '139 154' output
    fi
  )
}

if [[ $("$checkout/bazelw" --version) =~ ^bazel\ ([0-9]+) ]] && ((BASH_REMATCH[1] >= 7)); then
  run_example module MODULE.bazel <<END
bazel_dep(name = "rules_cc", version = "0.0.17")
bazel_dep(name = "clblast")
git_override(module_name = "clblast", remote = "file://$checkout", commit = "$commit")
END
  workspace_flags=(--noenable_bzlmod --enable_workspace)
else
  echo "This Bazel has no modules: trying WORKSPACE alone."
  workspace_flags=()
fi

run_example workspace WORKSPACE "${workspace_flags[@]}" <<END
load("@bazel_tools//tools/build_defs/repo:git.bzl", "git_repository")

git_repository(name = "clblast", remote = "file://$checkout", commit = "$commit")

load("@clblast//bazel:deps.bzl", "clblast_deps")

clblast_deps()
END
