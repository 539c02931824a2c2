# clblast-bench, which times our library beside others. Its target is in //benchmarks.

load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//benchmarks:__subpackages__",
    "//testing/benchmarks:__pkg__",
])

clblast_library(
    name = "rounds",
    srcs = ["rounds.cc"],
    hdrs = ["rounds.h"],
    deps = [
        "//benchmarks/common:workload",
        "@clblast_system//:benchmark",
    ],
)

clblast_library(
    name = "comparison",
    srcs = ["comparison.cc"],
    hdrs = ["comparison.h"],
    deps = [
        ":rounds",
        "//benchmarks/common:bare_launch",
        "//benchmarks/common:library_calls",
    ],
)

clblast_library(
    name = "summary",
    srcs = ["summary.cc"],
    hdrs = ["summary.h"],
    deps = [
        ":comparison",
        "//benchmarks/common:suites",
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
        ":summary",
        "@clblast_system//:json",
    ],
)

clblast_library(
    name = "main",
    srcs = [
        "main.cc",
        "options.cc",
        "options.h",
        "processes.cc",
        "processes.h",
    ],
    deps = [
        ":reports",
        "//benchmarks/common:overrides",
        "//clblast/api:version",
        "//clblast/cli:flags",
    ],
    alwayslink = True,
)
