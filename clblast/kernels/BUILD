load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast/database:__pkg__",
    "//clblast/kernels:__subpackages__",
    "//clblast/routines:__pkg__",
    "//testing:__subpackages__",
])

clblast_library(
    name = "parameters",
    hdrs = ["parameters.h"],
    deps = [
        "//clblast/kernels/gemm:parameters",
        "//clblast/kernels/map:parameters",
        "//clblast/kernels/matvec:parameters",
        "//clblast/kernels/pack:parameters",
        "//clblast/kernels/rank_update:parameters",
        "//clblast/kernels/reduce:parameters",
        "//clblast/kernels/solve:parameters",
    ],
)

clblast_library(
    name = "planner",
    hdrs = ["planner.h"],
    visibility = [
        "//clblast/dispatch:__pkg__",
        "//clblast/kernels:__subpackages__",
        "//clblast/routines:__pkg__",
        "//clblast/tuning:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = [
        ":parameters",
        "//clblast/core:device_info",
        "//clblast/core:plan",
    ],
)
