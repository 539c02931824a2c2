# shellcheck shell=bash
# For tests whose first argument is the archive. Unpacks it in a temporary
# $folder, away from the checkout, and sets $tree.

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
tree=$folder/tree
mkdir "$tree"
tar --extract --file "$1" --directory "$tree" --strip-components 1

fail() {
  echo "$*" >&2
  exit 1
}
