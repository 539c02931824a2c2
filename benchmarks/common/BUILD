# What the Google Benchmark targets and clblast-bench share: cases, operands and checks.

load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//testing/benchmarks:__pkg__",
])

exports_files(["exports.lds"])

clblast_library(
    name = "routines",
    srcs = ["routines.cc"],
    hdrs = [
        "equation.h",
        "routines.h",
    ],
    deps = [
        "//testing/harness:elements",
        "//testing/matmul:numbers",
    ],
)

clblast_library(
    name = "case",
    srcs = ["case.cc"],
    hdrs = ["case.h"],
    deps = [
        ":routines",
        "//clblast/database:kernel_names",
        "@clblast_system//:abseil",
    ],
)

clblast_library(
    name = "suites",
    srcs = [
        "families.cc",
        "suites.cc",
    ],
    hdrs = ["suites.h"],
    deps = [":case"],
)

clblast_library(
    name = "overrides",
    srcs = ["overrides.cc"],
    hdrs = ["overrides.h"],
    deps = [
        ":case",
        "//testing/harness:device",
        "//testing/harness:elements",
    ],
)

clblast_library(
    name = "operands",
    srcs = ["operands.cc"],
    hdrs = ["operands.h"],
    deps = ["//benchmarks/libraries"],
)

clblast_library(
    name = "check",
    srcs = [
        "check.cc",
        "check_factors.cc",
    ],
    hdrs = ["check.h"],
    deps = [":operands"],
)

clblast_library(
    name = "workload",
    srcs = ["workload.cc"],
    hdrs = ["workload.h"],
    deps = [
        "//testing/harness:device",
        "@clblast_system//:benchmark",
    ],
)

clblast_library(
    name = "library_calls",
    srcs = ["library_calls.cc"],
    hdrs = ["library_calls.h"],
    deps = [
        ":check",
        ":workload",
    ],
)

clblast_library(
    name = "bare_launch",
    srcs = ["bare_launch.cc"],
    hdrs = ["bare_launch.h"],
    deps = [":workload"],
)
