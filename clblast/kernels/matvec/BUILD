load("//bazel:cc.bzl", "clblast_library")
load("//bazel:embed_cl.bzl", "embed_cl")

clblast_library(
    name = "parameters",
    srcs = ["parameters.cc"],
    hdrs = ["parameters.h"],
    visibility = ["//clblast/kernels:__pkg__"],
    deps = ["//clblast/kernels/common:parameter_rules"],
)

embed_cl(
    name = "sources",
    srcs = glob(["*.cl"]),
    includes = glob(["*.cl"]) + ["//clblast/kernels/common:includes"],
)

clblast_library(
    name = "matvec",
    srcs = [
        "cpu.cc",
        "general.cc",
        "launch.cc",
        "launch.h",
        "matvec.cc",
        "symmetric.cc",
        "tiles.cc",
        ":sources",
    ],
    hdrs = ["matvec.h"],
    visibility = [
        "//clblast/kernels/solve:__pkg__",
        "//clblast/routines:__pkg__",
    ],
    deps = [
        "//clblast/kernels:planner",
        "//clblast/kernels/common:launch_blocks",
        "//clblast/kernels/gemm:sum_slices",
    ],
)
