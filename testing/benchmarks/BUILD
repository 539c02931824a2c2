load("//bazel:cc.bzl", "clblast_test")
load("//bazel:script.bzl", "script_test")

# Needs no device.
clblast_test(
    name = "parts_test",
    size = "small",
    srcs = ["parts_test.cc"],
    deps = ["//benchmarks/compare:summary"],
)

# Needs no device.
clblast_test(
    name = "rounds_test",
    size = "small",
    srcs = ["rounds_test.cc"],
    deps = ["//benchmarks/compare:rounds"],
)

clblast_test(
    name = "bare_launch_test",
    srcs = ["bare_launch_test.cc"],
    deps = ["//benchmarks/common:bare_launch"],
)

script_test(
    name = "levels_test",
    src = "levels_test.py",
    data = [
        "//benchmarks:clblast-bench",
        "//benchmarks:level1",
        "//benchmarks:level1_gpu",
        "//benchmarks:level2",
        "//benchmarks:level3",
    ],
)

script_test(
    name = "bench_test",
    timeout = "long",
    src = "bench_test.py",
    data = [
        "//benchmarks:clblast-bench",
        "//benchmarks:figures.sh",
        "//benchmarks:report.py",
    ],
)
