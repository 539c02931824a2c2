load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast/cli:__pkg__",
    "//clblast/dispatch:__pkg__",
    "//clblast/tuning:__pkg__",
    "//testing:__subpackages__",
])

clblast_library(
    name = "queries",
    srcs = ["queries.cc"],
    hdrs = ["queries.h"],
    deps = [
        "//clblast/cache:handle",
        "//clblast/core:argument",
        "//clblast/core:device_info",
        "//clblast/core:error",
        "//clblast/core:opencl",
    ],
)

clblast_library(
    name = "events",
    hdrs = ["events.h"],
    visibility = ["//visibility:private"],
    deps = ["//clblast/core:opencl"],
)

clblast_library(
    name = "scratch_pool",
    srcs = ["scratch_pool.cc"],
    hdrs = ["scratch_pool.h"],
    deps = [
        ":events",
        "//clblast/cache:handle",
        "//clblast/core:error",
        "//clblast/core:integers",
    ],
)

clblast_library(
    name = "workspace",
    srcs = ["workspace.cc"],
    hdrs = ["workspace.h"],
    deps = [
        ":queries",
        ":scratch_pool",
        "//clblast/cache:program_cache",
    ],
)

clblast_library(
    name = "executor",
    srcs = ["executor.cc"],
    hdrs = ["executor.h"],
    deps = [
        ":prepare",
        ":queries",
        ":save_binaries",
    ],
)

clblast_library(
    name = "prepare",
    srcs = ["prepare.cc"],
    hdrs = ["prepare.h"],
    deps = [
        "//clblast/cache:program_cache",
        "//clblast/core:plan",
    ],
)

clblast_library(
    name = "arguments",
    srcs = ["arguments.cc"],
    hdrs = ["arguments.h"],
    visibility = ["//visibility:private"],
    deps = [
        "//clblast/core:error",
        "//clblast/core:plan",
    ],
)

clblast_library(
    name = "save_binaries",
    srcs = ["save_binaries.cc"],
    hdrs = ["save_binaries.h"],
    deps = [
        ":arguments",
        ":events",
        ":workspace",
    ],
)
