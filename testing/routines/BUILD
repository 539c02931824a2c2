load("//bazel:cc.bzl", "clblast_c_test", "clblast_library", "clblast_test")

package(default_visibility = ["//packaging:__pkg__"])

clblast_library(
    name = "gpu_forms",
    testonly = True,
    srcs = ["gpu_forms.cc"],
    hdrs = ["gpu_forms.h"],
    visibility = ["//testing:__subpackages__"],
    deps = [
        "//clblast/platform:environment",
        "//testing/harness",
    ],
)

clblast_library(
    name = "tests",
    testonly = True,
    srcs = [
        "all_routines_test.cc",
        "cpu_gemm_test.cc",
        "cpu_solve_test.cc",
        "gemm_test.cc",
        "gemm_tiles_test.cc",
        "gemm_variants_test.cc",
        "implied_factors_test.cc",
        "known_faults_test.cc",
        "many_cores_test.cc",
        "mixed_types_test.cc",
        "overrides_test.cc",
        "parameters_test.cc",
        "range_test.cc",
        "rotations_test.cc",
        "small_scratch_test.cc",
        "solve_accuracy_test.cc",
        "split_accuracy_test.cc",
        "symmetric_matvec_test.cc",
        "traps_test.cc",
        "tuning_test.cc",
        "vector_solve_test.cc",
    ],
    deps = [
        ":gpu_forms",
        "//clblast/dispatch:call",
        "//clblast/kernels/gemm",
        "//clblast/tuning:tuner",
        "//testing/matmul:only_kernel",
        "//testing/matmul:product",
        "//testing/platform:system",
        "//testing/trials:catalog",
    ],
    alwayslink = True,
)

# One program, so that each kernel is compiled once.
clblast_test(
    name = "routines_test",
    timeout = "eternal",
    args = ["--gtest_filter=-Exhaustive*"],
    shard_count = 2,
    tags = ["llvmpipe"],
    deps = [":tests"],
)

clblast_test(
    name = "exhaustive_test",
    timeout = "eternal",
    args = ["--gtest_filter=Exhaustive*"],
    shard_count = 2,
    tags = ["exhaustive"],
    deps = [":tests"],
)

# All of the above, on a device that must be a GPU.
clblast_test(
    name = "gpu_test",
    timeout = "eternal",
    srcs = ["require_gpu.cc"],
    tags = [
        "gpu",
        "manual",
    ],
    deps = [":tests"],
)

# The library reads the environment once, so each case takes a process.
clblast_test(
    name = "environment_test",
    timeout = "moderate",
    srcs = ["environment_test.cc"],
    deps = [
        "//testing/platform:system",
        "//testing/trials",
    ],
)

clblast_c_test(
    name = "c_api_test",
    timeout = "moderate",
    srcs = ["c_api_test.c"],
    deps = ["//clblast:api"],
)
