load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//benchmarks/common:__pkg__",
    "//clblast/cli:__pkg__",
    "//clblast/dispatch:__pkg__",
    "//clblast/tuning:__pkg__",
    "//testing:__subpackages__",
])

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
    deps = [
        ":entry",
        ":kernel_names",
        ":rules",
    ],
)

clblast_library(
    name = "entry",
    hdrs = ["entry.h"],
    deps = ["//clblast/core:enums"],
)

clblast_library(
    name = "parameter_text",
    srcs = ["parameter_text.cc"],
    hdrs = ["parameter_text.h"],
    deps = [
        ":entry",
        "@clblast_system//:abseil",
    ],
)

clblast_library(
    name = "shipped",
    srcs = ["shipped.cc"],
    hdrs = ["shipped.h"],
    deps = [
        ":parameter_text",
        "//clblast/core:device_info",
        "@clblast_system//:abseil",
    ],
)

clblast_library(
    name = "tuning_files",
    srcs = ["tuning_files.cc"],
    hdrs = ["tuning_files.h"],
    deps = [
        ":entry",
        "//clblast/core:files",
        "//clblast/core:scalar",
        "@clblast_system//:json",
    ],
)
