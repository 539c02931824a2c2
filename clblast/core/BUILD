load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast:__subpackages__",
    "//testing:__subpackages__",
])

exports_files(["include/clblast_enums.h"])

clblast_library(
    name = "enums",
    hdrs = ["include/clblast_enums.h"],
    includes = ["include"],
)

clblast_library(
    name = "opencl",
    hdrs = ["opencl.h"],
    deps = ["@clblast_system//:opencl"],
)

clblast_library(
    name = "error",
    srcs = ["error.cc"],
    hdrs = ["error.h"],
    deps = [
        ":enums",
        "@clblast_system//:abseil",
    ],
)

clblast_library(
    name = "integers",
    hdrs = ["integers.h"],
)

clblast_library(
    name = "scalar",
    hdrs = ["scalar.h"],
    deps = [
        ":enums",
        ":integers",
    ],
)

clblast_library(
    name = "view",
    hdrs = ["view.h"],
    deps = [
        ":integers",
        ":opencl",
    ],
)

clblast_library(
    name = "argument",
    hdrs = ["argument.h"],
    deps = [
        ":opencl",
        ":scalar",
    ],
)

clblast_library(
    name = "device_info",
    hdrs = ["device_info.h"],
    deps = [":integers"],
)

clblast_library(
    name = "float_mode",
    hdrs = ["float_mode.h"],
)

clblast_library(
    name = "environment",
    srcs = ["environment.cc"],
    hdrs = ["environment.h"],
    deps = [":error"],
)

clblast_library(
    name = "log",
    srcs = ["log.cc"],
    hdrs = ["log.h"],
    deps = [":environment"],
)

clblast_library(
    name = "files",
    srcs = ["files.cc"],
    hdrs = ["files.h"],
    deps = [
        ":error",
        ":integers",
    ],
)

clblast_library(
    name = "program_key",
    srcs = ["program_key.cc"],
    hdrs = ["program_key.h"],
    deps = [
        ":enums",
        ":integers",
        "@clblast_system//:abseil",
    ],
)

clblast_library(
    name = "plan",
    srcs = ["plan.cc"],
    hdrs = ["plan.h"],
    deps = [
        ":program_key",
        ":scalar",
        ":view",
        "@clblast_system//:abseil",
    ],
)
