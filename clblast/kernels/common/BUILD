load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = ["//clblast/kernels:__subpackages__"])

filegroup(
    name = "includes",
    srcs = glob(["*.cl"]),
    visibility = [
        "//clblast/kernels:__subpackages__",
        "//testing:__subpackages__",
    ],
)

clblast_library(
    name = "parameter_rules",
    srcs = ["parameter_rules.cc"],
    hdrs = [
        "parameter_rules.h",
        "space.h",
    ],
    deps = [
        "//clblast/core:device_info",
        "//clblast/core:error",
    ],
)
