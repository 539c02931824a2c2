load("//bazel:cc.bzl", "clblast_binary", "clblast_library", "clblast_test")
load("//bazel:script.bzl", "script_binary", "script_test")

# What the configs in .bazelrc run each test under.

clblast_binary(
    name = "on_gpu",
    srcs = ["on_gpu.cc"],
    visibility = ["//visibility:public"],
    deps = ["//clblast/device_list"],
)

script_binary(
    name = "on_oclgrind",
    src = "on_oclgrind.sh",
    visibility = ["//visibility:public"],
)

script_binary(
    name = "sanitized",
    src = "sanitized.sh",
    data = ["drivers_leaks.txt"],
    visibility = ["//visibility:public"],
)

clblast_test(
    name = "other_compilers_test",
    timeout = "long",
    srcs = ["other_compilers_test.cc"],
    shard_count = 2,
    deps = [
        "//clblast/database:rules",
        "//clblast/routines:every_kernel",
        "//testing/unit:made_up_devices",
    ],
)

clblast_test(
    name = "nvidia_assembler_test",
    timeout = "long",
    srcs = ["nvidia_assembler_test.cc"],
    shard_count = 2,
    tags = ["ptxas"],
    deps = [
        "//clblast/database:rules",
        "//clblast/routines:every_kernel",
        "//testing/unit:made_up_devices",
    ],
)

clblast_test(
    name = "mesa_test",
    srcs = ["mesa_test.cc"],
    tags = ["mesa"],
    deps = [
        "//clblast/database:rules",
        "//clblast/routines:every_kernel",
        "//testing/harness:device",
        "//testing/unit:made_up_devices",
    ],
)

clblast_library(
    name = "every_kernel",
    testonly = True,
    srcs = ["every_kernel_test.cc"],
    visibility = ["//testing:__subpackages__"],
    deps = [
        "//clblast/dispatch:devices",
        "//clblast/routines:every_kernel",
        "//testing/harness:interposer",
        "//testing/routines:catalog",
    ],
    alwayslink = True,
)

clblast_test(
    name = "every_kernel_test",
    timeout = "eternal",
    shard_count = 2,
    tags = ["oclgrind"],
    deps = [":every_kernel"],
)

clblast_test(
    name = "uninitialised_values_test",
    timeout = "eternal",
    env = {"OCLGRIND_UNINITIALIZED": "1"},
    # One for each precision, which keeps a slow machine within the timeout.
    shard_count = 5,
    tags = ["oclgrind-only"],
    deps = [":every_kernel"],
)

clblast_binary(
    name = "faulty_kernel",
    testonly = True,
    srcs = ["faulty_kernel.cc"],
    deps = ["//testing/harness:device"],
)

script_test(
    name = "on_oclgrind_test",
    src = "on_oclgrind_test.sh",
    data = [
        "on_oclgrind.sh",
        ":faulty_kernel",
    ],
    tags = ["oclgrind-only"],
)
