load("//bazel:cc.bzl", "clblast_library")

clblast_library(
    name = "planner",
    srcs = ["task_queue.cc"],
    hdrs = [
        "figures.h",
        "launch_blocks.h",
        "parameters.h",
        "planner.h",
        "task_queue.h",
        "variant.h",
    ],
    visibility = [
        "//clblast/database:__pkg__",
        "//clblast/dispatch:__pkg__",
        "//clblast/kernels:__subpackages__",
        "//clblast/routines:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = ["//clblast/core:plan"] + [
        "//clblast/kernels/%s:parameters" % family
        for family in "gemm map matvec pack panel rank_update reduce solve".split(" ")
    ],
)
