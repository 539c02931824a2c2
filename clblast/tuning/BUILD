load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast/api:__pkg__",
    "//clblast/cli:__pkg__",
    "//testing:__subpackages__",
])

clblast_library(
    name = "search",
    srcs = ["search.cc"],
    hdrs = ["search.h"],
    deps = ["//clblast/database:kernel_names"],
)

clblast_library(
    name = "workloads",
    srcs = ["workloads.cc"],
    hdrs = ["workloads.h"],
    deps = ["//clblast/routines"],
)

clblast_library(
    name = "runner",
    srcs = ["runner.cc"],
    hdrs = ["runner.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":workloads",
        "//clblast/dispatch:call",
        "//clblast/runtime:executor",
    ],
)

clblast_library(
    name = "tuner",
    srcs = ["tuner.cc"],
    hdrs = ["tuner.h"],
    deps = [
        ":runner",
        ":search",
    ],
)

clblast_library(
    name = "routine_kernels",
    srcs = ["routine_kernels.cc"],
    hdrs = ["routine_kernels.h"],
    deps = ["@clblast_system//:abseil"],
)
