load("//bazel:cc.bzl", "clblast_test")
load("//bazel:script.bzl", "script_test")

# Needs no device.
clblast_test(
    name = "parts_test",
    size = "small",
    srcs = ["parts_test.cc"],
    deps = ["//benchmarks:suites"],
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
