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
    includes = glob(["*.cl"]) + [
        "//clblast/kernels/common:includes",
        "//clblast/kernels/gemm:includes",
    ],
)

clblast_library(
    name = "solve",
    srcs = [
        "halves.h",
        "matrix_solve.cc",
        "solve.cc",
        "vector_solve.cc",
        ":sources",
    ],
    hdrs = ["solve.h"],
    visibility = ["//clblast/routines:__pkg__"],
    deps = [
        "//clblast/kernels:planner",
        "//clblast/kernels/common:launch_blocks",
        "//clblast/kernels/gemm",
        "//clblast/kernels/gemm:direct_shape",
        "//clblast/kernels/matvec",
        "//clblast/kernels/pack",
    ],
)
