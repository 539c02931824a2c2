load("//bazel:cc.bzl", "clblast_binary", "clblast_library")
load("//bazel:script.bzl", "script_binary")

package(default_visibility = [
    "//packaging:__pkg__",
    "//testing/benchmarks:__pkg__",
])

LEVELS = [
    "level1",
    "level2",
    "level3",
]

EXPORTS = "//benchmarks/common:exports.lds"

EXPORT_FLAGS = ["-Wl,--dynamic-list,$(location %s)" % EXPORTS]

clblast_library(
    name = "level",
    srcs = ["level.cc"],
    hdrs = ["level.h"],
    visibility = ["//visibility:private"],
    deps = [
        "//benchmarks/common:bare_launch",
        "//benchmarks/common:library_calls",
        "//benchmarks/common:overrides",
        "//benchmarks/common:suites",
        "@clblast_system//:benchmark",
    ],
)

# ./bazelw run //benchmarks:level3 -- --benchmark_filter=SGEMM
[clblast_binary(
    name = level,
    srcs = [level + ".cc"],
    linkopts = EXPORT_FLAGS,
    deps = [
        EXPORTS,
        ":level",
    ],
) for level in LEVELS]

# The same on the first GPU: ./bazelw run //benchmarks:level3_gpu
[script_binary(
    name = level + "_gpu",
    src = "//testing/devices:on_gpu",
    args = ["$(rootpath :%s)" % level],
    data = [":" + level],
    tags = [
        "gpu",
        "manual",
    ],
) for level in LEVELS]

# ./bazelw run //benchmarks:clblast-bench -- --help
clblast_binary(
    name = "clblast-bench",
    linkopts = EXPORT_FLAGS,
    deps = [
        EXPORTS,
        "//benchmarks/compare:main",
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
