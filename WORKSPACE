workspace(name = "clblast")

load("//bazel:deps.bzl", "clblast_deps")

clblast_deps()
