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

script_binary(
    name = "on_mesa",
    src = "on_mesa.sh",
    visibility = ["//visibility:public"],
)

clblast_library(
    name = "programs",
    testonly = True,
    srcs = ["programs.cc"],
    hdrs = ["programs.h"],
    deps = [
        "//clblast/database:rules",
        "//clblast/routines:every_kernel",
        "@clblast_system//:gtest",
    ],
)

clblast_test(
    name = "vendors_compilers_test",
    timeout = "eternal",
    srcs = ["vendors_compilers_test.cc"],
    shard_count = 2,
    tags = ["compilers"],
    deps = [
        ":programs",
        "//testing/unit:made_up_devices",
    ],
)

clblast_test(
    name = "mali_test",
    timeout = "eternal",
    srcs = ["mali_test.cc"],
    data = ["mali_build.py"],
    shard_count = 5,
    tags = ["mali"],
    deps = [
        ":programs",
        "//testing/unit:made_up_devices",
    ],
)

clblast_test(
    name = "mesa_gpus_test",
    timeout = "long",
    srcs = ["mesa_gpus_test.cc"],
    tags = ["mesa-gpus"],
    deps = [
        ":programs",
        "//testing/harness",
    ],
)

clblast_library(
    name = "other_compilers",
    testonly = True,
    srcs = ["other_compilers_test.cc"],
    deps = [
        ":programs",
        "//testing/unit:made_up_devices",
    ],
    alwayslink = True,
)

clblast_test(
    name = "other_compilers_test",
    timeout = "long",
    args = ["--gtest_filter=-Exhaustive*"],
    deps = [":other_compilers"],
)

clblast_test(
    name = "exhaustive_other_compilers_test",
    timeout = "long",
    args = ["--gtest_filter=Exhaustive*"],
    shard_count = 2,
    tags = ["exhaustive"],
    deps = [":other_compilers"],
)

clblast_test(
    name = "nvidia_assembler_test",
    timeout = "long",
    srcs = ["nvidia_assembler_test.cc"],
    shard_count = 2,
    tags = ["ptxas"],
    deps = [
        ":programs",
        "//testing/unit:made_up_devices",
    ],
)

clblast_test(
    name = "mesa_test",
    srcs = ["mesa_test.cc"],
    tags = ["mesa"],
    deps = [
        ":programs",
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
        "//testing/trials:catalog",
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

clblast_library(
    name = "matrix_cores",
    testonly = True,
    srcs = ["matrix_cores_test.cc"],
    deps = [
        "//testing/files:temporary_folder",
        "//testing/harness:interposer",
        "//testing/matmul:only_kernel",
        "//testing/matmul:product",
        "//testing/routines:gpu_forms",
        "//testing/trials",
        "//testing/unit:made_up_devices",
    ],
    alwayslink = True,
)

# POCL is slow to compile a stand-in, so the default test has only one of them.
[
    clblast_test(
        name = name,
        timeout = "eternal",
        args = ["--gtest_filter=" + filter],
        env = {"CLBLAST_BUILD_OPTIONS": "-DSTAND_IN"},
        shard_count = 2,
        tags = tags,
        deps = [":matrix_cores"],
    )
    for name, filter, tags in [
        ("matrix_cores_test", "All/MatrixCores*/wmma_gfx12:DotProducts*:Unaligned*:Proof*", []),
        ("simulated_matrix_cores_test", "-*Exhaustive*", ["oclgrind-only"]),
        ("exhaustive_matrix_cores_test", "All/*:Exhaustive*", ["exhaustive"]),
    ]
]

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
