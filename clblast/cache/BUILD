load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast/cli:__pkg__",
    "//clblast/dispatch:__pkg__",
    "//clblast/runtime:__pkg__",
    "//testing:__subpackages__",
])

clblast_library(
    name = "handle",
    hdrs = ["handle.h"],
    visibility = [
        "//clblast:__subpackages__",
        "//testing:__subpackages__",
    ],
    deps = ["//clblast/core:opencl"],
)

clblast_library(
    name = "hopper_ptx",
    srcs = ["hopper_ptx.cc"],
    hdrs = ["hopper_ptx.h"],
    visibility = ["//testing:__subpackages__"],
    deps = ["//clblast/core:error"],
)

clblast_library(
    name = "hopper_assembler",
    srcs = ["hopper_assembler.cc"],
    hdrs = ["hopper_assembler.h"],
    linkopts = ["-ldl"],
    visibility = ["//visibility:private"],
    deps = [
        "//clblast/core:error",
        "//clblast/core:opencl",
    ],
)

clblast_library(
    name = "compiler",
    srcs = ["compiler.cc"],
    hdrs = ["compiler.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":handle",
        ":hopper_ptx",
        "//clblast/core:environment",
        "//clblast/core:program_key",
    ],
)

clblast_library(
    name = "program",
    srcs = ["program.cc"],
    hdrs = ["program.h"],
    deps = [
        ":handle",
        "//clblast/core:error",
    ],
)

clblast_library(
    name = "disk_cache",
    srcs = ["disk_cache.cc"],
    hdrs = ["disk_cache.h"],
    deps = [
        "//clblast/core:files",
        "@clblast_system//:xxhash",
    ],
)

clblast_library(
    name = "driver_variables",
    srcs = ["driver_variables.cc"],
    hdrs = ["driver_variables.h"],
    deps = ["@clblast_system//:abseil"],
)

clblast_library(
    name = "binary_cache",
    srcs = ["binary_cache.cc"],
    hdrs = ["binary_cache.h"],
    deps = [
        ":compiler",
        ":disk_cache",
        ":driver_variables",
        ":hopper_assembler",
        ":program",
        "//clblast/core:device_info",
        "//clblast/core:log",
    ],
)

clblast_library(
    name = "program_cache",
    srcs = ["program_cache.cc"],
    hdrs = ["program_cache.h"],
    deps = [":binary_cache"],
)
