load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast/api:__pkg__",
    "//testing:__subpackages__",
])

clblast_library(
    name = "log",
    srcs = ["log.cc"],
    hdrs = ["log.h"],
    deps = ["//clblast/core:environment"],
)

clblast_library(
    name = "devices",
    srcs = ["devices.cc"],
    hdrs = ["devices.h"],
    deps = [
        "//clblast/core:environment",
        "//clblast/database",
        "//clblast/runtime:queries",
        "//clblast/runtime:workspace",
    ],
)

clblast_library(
    name = "call",
    srcs = ["call.cc"],
    hdrs = ["call.h"],
    deps = [
        ":devices",
        ":log",
        "//clblast/kernels:planner",
        "//clblast/runtime:executor",
    ],
)
