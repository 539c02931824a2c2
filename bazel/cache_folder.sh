# shellcheck shell=bash
# Where the scripts keep what they set up: Bazel, drivers and linters.

# cache_folder [NAME]: prints that folder's path. Whatever of the path is missing
# is made private, as folders under the home folder should be.
cache_folder() {
  local folder=${XDG_CACHE_HOME:-$HOME/.cache}/clblast-build${1:+/$1}
  (umask 077 && mkdir -p "$folder") && echo "$folder"
}
