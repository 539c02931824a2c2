load("//bazel:cc.bzl", "clblast_library")

package(default_visibility = [
    "//clblast/api:__pkg__",
    "//clblast/cli:__pkg__",
    "//clblast/tuning:__pkg__",
    "//testing:__subpackages__",
])

clblast_library(
    name = "devices",
    srcs = ["devices.cc"],
    hdrs = ["devices.h"],
    # Its globals are never destroyed, so each reload of a plug-in would leak them.
    linkopts = ["-Wl,-z,nodelete"],
    deps = [
        "//clblast/core:environment",
        "//clblast/database",
        "//clblast/database:shipped",
        "//clblast/database:tuning_files",
        "//clblast/runtime:queries",
        "//clblast/runtime:workspace",
    ],
)

clblast_library(
    name = "call",
    srcs = ["call.cc"],
    hdrs = ["call.h"],
    deps = [
        ":devices",
        "//clblast/core:log",
        "//clblast/kernels:planner",
        "//clblast/runtime:executor",
    ],
)

clblast_library(
    name = "caches",
    srcs = ["caches.cc"],
    hdrs = ["caches.h"],
    deps = [
        ":devices",
        "//clblast/routines:every_kernel",
        "//clblast/runtime:prepare",
        "//clblast/runtime:save_binaries",
    ],
)
