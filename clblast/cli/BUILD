load("//bazel:cc.bzl", "clblast_binary", "clblast_library")

clblast_library(
    name = "flags",
    srcs = ["flags.cc"],
    hdrs = ["flags.h"],
    visibility = ["//benchmarks/compare:__pkg__"],
    deps = [
        "//clblast/core:error",
        "//clblast/core:scalar",
        "@clblast_system//:cli11",
    ],
)

clblast_library(
    name = "chosen_device",
    srcs = ["chosen_device.cc"],
    hdrs = ["chosen_device.h"],
    deps = [
        ":flags",
        "//clblast/device_list",
        "//clblast/dispatch:call",
        "@clblast_system//:clhpp",
    ],
)

clblast_library(
    name = "commands",
    srcs = [
        "cache_commands.cc",
        "info_commands.cc",
        "result_files.cc",
        "result_files.h",
        "tune_command.cc",
        "tuner_programs.cc",
    ],
    hdrs = ["commands.h"],
    deps = [
        ":chosen_device",
        "//clblast/cache:disk_cache",
        "//clblast/database:tuning_files",
        "//clblast/dispatch:caches",
        "//clblast/tuning:routine_kernels",
        "//clblast/tuning:tuner",
        "@clblast_system//:json",
    ],
)

# Under the name clblast_tuner_NAME, it is that tuner program.
clblast_binary(
    name = "clblast",
    srcs = ["main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        ":commands",
        "//clblast/api:version",
    ],
)
