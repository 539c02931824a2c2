load("//bazel:cc.bzl", "clblast_binary", "clblast_library", "clblast_test")
load("//bazel:script.bzl", "script_test")

# The promises of docs/promises.md, a file each. Those about files are in //testing/files.

package(default_visibility = ["//packaging:__pkg__"])

exports_files(["lifetime_test.sh"])

clblast_library(
    name = "tests",
    testonly = True,
    srcs = [
        "contexts_test.cc",
        "drivers_test.cc",
        "faults_test.cc",
        "float_mode_test.cc",
        "fresh_process.cc",
        "fresh_process.h",
        "gate.cc",
        "gate.h",
        "large_problems_test.cc",
        "ledger.cc",
        "ledger.h",
        "limits_test.cc",
        "memory_test.cc",
        "packing_gemm.h",
        "queues_test.cc",
        "size_test.cc",
        "threads_test.cc",
    ],
    visibility = ["//testing:__subpackages__"],
    deps = [
        "//testing/harness:interposer",
        "//testing/trials:catalog",
    ],
    alwayslink = True,
)

[
    clblast_test(
        name = name,
        timeout = "eternal",
        args = ["--gtest_filter=" + tests],
        tags = [tag],
        deps = [":tests"],
    )
    for name, tests, tag in [
        ("promises_test", "-BigMemory*:Exhaustive*:Soak*", "threads"),
        ("big_memory_test", "BigMemory*", "big-memory"),
        ("exhaustive_test", "Exhaustive*", "exhaustive"),
        ("soak_test", "Soak*", "soak"),
    ]
]

# For the GPU bundle.
clblast_test(
    name = "gpu_promises_test",
    timeout = "eternal",
    args = ["--gtest_filter=-Soak*"],
    tags = [
        "gpu",
        "manual",
    ],
    deps = [
        ":tests",
        "//testing/properties:tests",
    ],
)

clblast_binary(
    name = "lifetime",
    testonly = True,
    srcs = ["lifetime.cc"],
    linkopts = [
        "-ldl",
        "-pthread",
    ],
    deps = [
        "//clblast/api:headers",
        "//clblast/device_list",
    ],
)

script_test(
    name = "lifetime_test",
    timeout = "long",
    src = "lifetime_test.sh",
    args = [
        "$(rootpath :lifetime)",
        "$(rootpath //clblast:libclblast.so.1)",
    ],
    data = [
        ":lifetime",
        "//clblast:libclblast.so.1",
    ],
)

INTERPOSER_AND_LIBRARIES = [
    "//testing/harness:interposer.cc",
    "//clblast:libclblast.so.1",
    "//clblast/netlib:clblast/libclblast_netlib_device.so",
]

script_test(
    name = "interposer_test",
    size = "small",
    src = "interposer_test.sh",
    args = ["$(rootpath %s)" % file for file in INTERPOSER_AND_LIBRARIES],
    data = INTERPOSER_AND_LIBRARIES,
)
