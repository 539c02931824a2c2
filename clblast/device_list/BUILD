load("//bazel:cc.bzl", "clblast_library")

# Needs nothing but OpenCL, so that the Netlib library can have it too.
clblast_library(
    name = "device_list",
    srcs = ["device_list.cc"],
    hdrs = ["device_list.h"],
    visibility = [
        "//clblast/cli:__pkg__",
        "//clblast/netlib:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = ["//clblast/core:opencl"],
)
