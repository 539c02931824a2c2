load("//bazel:cc.bzl", "clblast_library")

clblast_library(
    name = "checker",
    srcs = ["checker.cc"],
    hdrs = ["checker.h"],
    deps = [
        "//clblast/core:argument",
        "//clblast/core:error",
        "//clblast/kernels:planner",
    ],
)

clblast_library(
    name = "routines",
    srcs = ["level3.cc"],
    hdrs = ["routines.h"],
    visibility = [
        "//clblast/api:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = [
        ":checker",
        "//clblast/kernels/gemm",
    ],
)
