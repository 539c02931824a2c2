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
    includes = ["//clblast/kernels/common:includes"],
)

clblast_library(
    name = "pack",
    srcs = [
        "convolution.cc",
        "copy.cc",
        ":sources",
    ],
    hdrs = [
        "convolution.h",
        "copy.h",
    ],
    visibility = [
        "//clblast/kernels:__subpackages__",
        "//clblast/routines:__pkg__",
    ],
    deps = [
        "//clblast/kernels:planner",
        "//clblast/kernels/common:launch_blocks",
    ],
)
