# Each routine's call and its reference, which tests of many kinds run.

load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = ["//testing:__subpackages__"])

clblast_library(
    name = "trials",
    testonly = True,
    srcs = glob(["*_trials.cc"]),
    hdrs = [
        "plain_gemm.h",
        "trials.h",
    ],
    deps = ["//testing/harness"],
)

clblast_library(
    name = "catalog",
    testonly = True,
    srcs = [
        "catalog.cc",
        "draw.cc",
    ],
    hdrs = [
        "catalog.h",
        "draw.h",
    ],
    deps = [":trials"],
)
