load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = ["//testing:__subpackages__"])

clblast_library(
    name = "rules",
    srcs = ["rules.cc"],
    hdrs = ["rules.h"],
    deps = ["//clblast/kernels:parameters"],
)

clblast_library(
    name = "kernel_names",
    srcs = ["kernel_names.cc"],
    hdrs = ["kernel_names.h"],
    deps = ["//clblast/kernels:parameters"],
)

clblast_library(
    name = "database",
    srcs = ["database.cc"],
    hdrs = ["database.h"],
    visibility = [
        "//clblast/dispatch:__pkg__",
        "//testing:__subpackages__",
    ],
    deps = [
        ":kernel_names",
        ":rules",
    ],
)
