load("//bazel:cc.bzl", "clblast_library", "clblast_module")
load("//bazel:embed_cl.bzl", "embed_cl")

package(default_visibility = [":__subpackages__"])

filegroup(
    name = "shared_includes",
    srcs = [
        "accumulator.cl",
        "encoded_stage.cl",
        "plain_copies.cl",
        "task.cl",
    ],
)

clblast_module(
    name = "parameters",
    visibility = ["//clblast/kernels:__pkg__"],
    deps = ["//clblast/kernels/common:parameter_rules"],
)

# What variants are made of.
clblast_library(
    name = "variant",
    srcs = [
        "in_place.cc",
        "launch.cc",
        "tiling.cc",
    ],
    hdrs = [
        "decoding.h",
        "define_variant.h",
        "in_place.h",
        "launch.h",
        "problem.h",
        "tiling.h",
        "variant.h",
    ],
    deps = [
        "//clblast/kernels/pack",
        "//clblast/kernels/product",
    ],
)

embed_cl(
    name = "sources",
    srcs = ["recompute_nans.cl"],
    includes = ["//clblast/kernels/common:includes"],
)

clblast_library(
    name = "gemm",
    srcs = [
        "gemm.cc",
        "matmul.cc",
        "structured.cc",
        ":sources",
    ],
    hdrs = [
        "gemm.h",
        "matmul.h",
        "structured.h",
    ],
    visibility = [
        "//clblast/database:__pkg__",
        "//clblast/dispatch:__pkg__",
        "//clblast/kernels/solve:__pkg__",
        "//clblast/routines:__subpackages__",
        "//clblast/tuning:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = [
        "//clblast/kernels/gemm/cpu",
        "//clblast/kernels/gemm/hopper",
        "//clblast/kernels/gemm/matrix_core",
        "//clblast/kernels/gemm/portable",
    ],
)
