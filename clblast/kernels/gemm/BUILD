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
    srcs = [
        "cpu.cl",
        "direct.cl",
        "hopper_half.cl",
        "hopper_split.cl",
        "sum_slices.cl",
        "tiled.cl",
    ],
    includes = glob(["*.cl"]) + ["//clblast/kernels/common:includes"],
)

clblast_library(
    name = "problem",
    hdrs = ["problem.h"],
    deps = [
        "//clblast/core:plan",
        "//clblast/core:scalar",
        "//clblast/core:view",
    ],
)

clblast_library(
    name = "launch",
    srcs = [
        "chunks.cc",
        "launch.cc",
        ":sources",
    ],
    hdrs = [
        "chunks.h",
        "launch.h",
    ],
    deps = [
        ":problem",
        "//clblast/kernels:planner",
    ],
)

clblast_library(
    name = "variants",
    srcs = [
        "cpu.cc",
        "direct.cc",
        "hopper_half.cc",
        "hopper_split.cc",
        "tiled.cc",
        ":sources",
    ],
    hdrs = ["variants.h"],
    deps = [
        ":launch",
        "//clblast/kernels/pack:copy",
    ],
)

clblast_library(
    name = "gemm",
    srcs = ["gemm.cc"],
    hdrs = ["gemm.h"],
    visibility = ["//clblast/routines:__pkg__"],
    deps = [":variants"],
)
