# Prints an OpenCL C file as a C++ raw string literal. Each #include is expanded
# once, and #line keeps the compiler's messages pointing at the right place.
# The variable `root` is the path of the repository.

function expand(path,    file, line, number, parts, status) {
  if (seen[path]++) return
  file = root path
  printf "#line 1 \"%s\"\n", path
  while ((status = (getline line < file)) > 0) {
    number++
    if (line ~ /^#include "/) {
      split(line, parts, "\"")
      expand(parts[2])
      printf "#line %d \"%s\"\n", number + 1, path
    } else {
      print line
    }
  }
  if (status < 0) {
    print "cannot read " file ": is it in `includes`?" > "/dev/stderr"
    exit 1
  }
}

BEGIN {
  print "R\"OPENCL("
  expand(substr(ARGV[1], length(root) + 1))
  print ")OPENCL\""
}
