load("//bazel:cc.bzl", "clblast_library")
load("//bazel:embed_cl.bzl", "embed_cl")

clblast_library(
    name = "parameters",
    srcs = [
        "parameters.cc",
        "spaces.cc",
    ],
    hdrs = ["parameters.h"],
    visibility = ["//clblast/kernels:__pkg__"],
    deps = ["//clblast/kernels/common:parameter_rules"],
)

embed_cl(
    name = "sources",
    srcs = [
        "cpu.cl",
        "cpu_direct.cl",
        "cpu_thin.cl",
        "direct.cl",
        "dots.cl",
        "hopper_half.cl",
        "hopper_split.cl",
        "mma_double.cl",
        "mma_half.cl",
        "recompute_nans.cl",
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
    ],
    hdrs = [
        "chunks.h",
        "launch.h",
    ],
    deps = [
        ":problem",
        ":sum_slices",
    ],
)

clblast_library(
    name = "sum_slices",
    srcs = [
        "sum_slices.cc",
        ":sources",
    ],
    hdrs = ["sum_slices.h"],
    visibility = ["//clblast/kernels/matvec:__pkg__"],
    deps = ["//clblast/kernels:planner"],
)

clblast_library(
    name = "cpu_direct",
    srcs = [
        "cpu_direct.cc",
        ":sources",
    ],
    hdrs = ["cpu_direct.h"],
    visibility = ["//clblast/kernels/matvec:__pkg__"],
    deps = [
        ":problem",
        "//clblast/kernels:planner",
    ],
)

filegroup(
    name = "includes",
    srcs = glob(["*.cl"]),
    visibility = ["//clblast/kernels/solve:__pkg__"],
)

clblast_library(
    name = "direct_shape",
    srcs = ["direct_shape.cc"],
    hdrs = ["direct_shape.h"],
    visibility = ["//clblast/kernels/solve:__pkg__"],
    deps = ["//clblast/kernels:planner"],
)

clblast_library(
    name = "variants",
    srcs = [
        "cpu.cc",
        "cpu_thin.cc",
        "direct.cc",
        "dots.cc",
        "hopper_half.cc",
        "hopper_split.cc",
        "in_place.cc",
        "mma.cc",
        "tile_choice.cc",
        "tile_choice.h",
        "tiled.cc",
        ":sources",
    ],
    hdrs = [
        "in_place.h",
        "variants.h",
    ],
    deps = [
        ":direct_shape",
        ":launch",
        "//clblast/kernels/pack",
    ],
)

clblast_library(
    name = "gemm",
    srcs = [
        "gemm.cc",
        "hermitian.cc",
        "recompute_nans.cc",
        "recompute_nans.h",
        "triangular.cc",
        ":sources",
    ],
    hdrs = [
        "gemm.h",
        "hermitian.h",
        "triangular.h",
    ],
    visibility = [
        "//clblast/kernels/solve:__pkg__",
        "//clblast/routines:__pkg__",
    ],
    deps = [
        ":cpu_direct",
        ":variants",
        "//clblast/kernels/common:launch_blocks",
    ],
)
