load("//bazel:cc.bzl", "clblast_binary", "clblast_library")
load("//bazel:script.bzl", "script_binary")

package(default_visibility = [
    "//packaging:__pkg__",
    "//testing/benchmarks:__pkg__",
])

clblast_library(
    name = "routines",
    srcs = ["routines.cc"],
    hdrs = [
        "equation.h",
        "routines.h",
    ],
    deps = ["//testing/harness:elements"],
)

clblast_library(
    name = "case",
    srcs = ["case.cc"],
    hdrs = ["case.h"],
    deps = [
        ":routines",
        "@clblast_system//:abseil",
    ],
)

clblast_library(
    name = "libraries",
    srcs = [
        "cublas.cc",
        "openblas.cc",
        "opencl_libraries.cc",
        "shared_object.h",
        "signatures.h",
    ],
    hdrs = ["library.h"],
    linkopts = ["-ldl"],
    deps = [
        ":routines",
        "//clblast:api",
        "//testing/harness:device",
    ],
)

clblast_library(
    name = "comparison",
    srcs = [
        "check.cc",
        "comparison.cc",
        "operands.cc",
        "timer.cc",
    ],
    hdrs = [
        "check.h",
        "comparison.h",
        "operands.h",
        "timer.h",
    ],
    deps = [":libraries"],
)

clblast_library(
    name = "suites",
    srcs = [
        "suites.cc",
        "summary.cc",
    ],
    hdrs = [
        "suites.h",
        "summary.h",
    ],
    deps = [
        ":case",
        ":comparison",
    ],
)

clblast_library(
    name = "reports",
    srcs = [
        "json_report.cc",
        "text_report.cc",
    ],
    hdrs = [
        "json_report.h",
        "text_report.h",
    ],
    deps = [
        ":suites",
        "@clblast_system//:json",
    ],
)

# ./bazelw run //benchmarks:clblast-bench -- --help
clblast_binary(
    name = "clblast-bench",
    srcs = [
        "main.cc",
        "options.cc",
        "options.h",
        "overrides.cc",
        "overrides.h",
        "processes.cc",
        "processes.h",
    ],
    linkopts = ["-Wl,--dynamic-list,$(location exports.lds)"],
    deps = [
        "exports.lds",
        ":reports",
    ],
)

exports_files([
    "figures.sh",
    "report.py",
    "tuning.sh",
])

# ./bazelw run //benchmarks:figures -- FOLDER [FLAG...]
script_binary(
    name = "figures",
    src = "figures.sh",
    args = [
        "$(rootpath :clblast-bench)",
        "$(rootpath report.py)",
    ],
    data = [
        "report.py",
        ":clblast-bench",
    ],
)

# ./bazelw run //benchmarks:tuning -- SIDE SECONDS [RUNS]
script_binary(
    name = "tuning",
    src = "tuning.sh",
    args = [
        "$(rootpath //clblast/cli:clblast)",
        "$(rootpath :clblast-bench)",
    ],
    data = [
        ":clblast-bench",
        "//clblast/cli:clblast",
    ],
)
