# shellcheck shell=bash
# Sets up a Bazel that downloads nothing. Bazel 4 and 7 have the C++ rules built
# in, so the modules that they would fetch can be local and nearly empty.

# write_module FOLDER NAME [FILE RULE...]: a module whose FILE forwards each RULE
# to the built-in one.
write_module() {
  local folder=$1/$2 name=$2 file=${3:-} rule
  mkdir -p "$folder"
  touch "$folder/WORKSPACE" "$folder/BUILD"
  echo "module(name = \"$name\")" >"$folder/MODULE.bazel"
  [[ -n $file ]] || return 0
  mkdir -p "$folder/${file%/*}"
  touch "$folder/${file%/*}/BUILD"
  for rule in "${@:4}"; do
    printf 'def %s(**kwargs):\n    native.%s(**kwargs)\n' "$rule" "$rule"
  done >"$folder/$file"
}

write_rules() {
  write_module "$1" rules_cc cc/defs.bzl \
    cc_binary cc_import cc_library cc_proto_library cc_test cc_toolchain cc_toolchain_suite
  printf 'load(":info.bzl", "INFO")\nCcInfo = INFO\n%s\n' "$(<"$1/rules_cc/cc/defs.bzl")" \
    >"$1/rules_cc/cc/defs.bzl"
  echo 'INFO = CcInfo' >"$1/rules_cc/cc/info.bzl"
  write_module "$1" rules_python python/defs.bzl py_binary py_library py_test
}

# set_up_conda_bazel FOLDER VERSION: installs Bazel in FOLDER/env, and writes
# FOLDER/bazelrc last.
set_up_conda_bazel() {
  local folder=$1 modules=$1/modules module
  micromamba create --quiet --yes --prefix "$folder/env" \
    --override-channels --channel conda-forge "bazel=$2" >&2
  mkdir -p "$modules" "$folder/empty_registry"
  # Status 1 is a warning about the program in front of the archive.
  unzip -qo "$folder/env/bin/bazel-real" 'platforms/*' -d "$modules" 2>/dev/null || (($? == 1))
  for module in apple_support buildozer platforms protobuf rules_java \
    rules_license rules_proto zlib; do
    write_module "$modules" "$module"
  done
  write_rules "$modules"
  write_module "$folder" bazel_skylib
  printf 'def bzl_library(**kwargs):\n    pass\n' >"$folder/bazel_skylib/bzl_library.bzl"
  echo 'use_repo(use_extension("//host:extension.bzl", "host_platform"), "host_platform")' \
    >>"$modules/platforms/MODULE.bazel"
  {
    echo "startup --server_javabase='$folder/env/lib/jvm'"
    echo "startup --output_user_root='$folder/env/share/bazel'"
    echo "common --experimental_repository_disable_download --noenable_workspace"
    echo "common --registry='file://$folder/empty_registry' --lockfile_mode=off"
    echo "common --check_direct_dependencies=off"
    for module in "$modules"/*; do echo "common --override_module='${module##*/}=$module'"; done
    # For --noenable_bzlmod --enable_workspace, whose Java toolchains load Skylib.
    echo "common --override_repository='bazel_skylib=$folder/bazel_skylib'"
    for module in rules_cc rules_python; do
      echo "common --override_repository='$module=$modules/$module'"
    done
  } >"$folder/bazelrc.new"
  mv "$folder/bazelrc.new" "$folder/bazelrc"
}

# set_up_debian_bazel FOLDER: writes FOLDER/bazelrc for Debian's bazel-bootstrap.
set_up_debian_bazel() {
  local folder=$1 modules=$1/modules module
  write_rules "$modules"
  write_module "$modules" rules_java java/defs.bzl \
    java_binary java_import java_library java_runtime java_test java_toolchain
  write_module "$modules" remote_coverage_tools
  printf 'filegroup(name = "%s", visibility = ["//visibility:public"])\n' \
    coverage_report_generator lcov_merger >"$modules/remote_coverage_tools/BUILD"
  for module in "$modules"/*; do
    echo "common --override_repository='${module##*/}=$module'"
  done >"$folder/bazelrc.new"
  mv "$folder/bazelrc.new" "$folder/bazelrc"
}
