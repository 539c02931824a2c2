load("//bazel:cc.bzl", "clblast_library", "clblast_test")
load("//bazel:script.bzl", "script_test")
load("//bazel:sources.bzl", "sources_of")

clblast_library(
    name = "made_up_devices",
    testonly = True,
    hdrs = ["made_up_devices.h"],
    visibility = ["//testing:__subpackages__"],
    deps = [
        "//clblast/database:architectures",
        "//clblast/drivers",
    ],
)

# Needs no device: plans are made for devices that are made up.
clblast_test(
    name = "unit_test",
    size = "small",
    srcs = glob(["*.cc"]) + ["gemm_call.h"],
    data = glob(["format_1/*"]) + ["//docs:tuning.md"],
    deps = [
        ":made_up_devices",
        "//clblast:api",
        "//clblast/database",
        "//clblast/database:shipped",
        "//clblast/database:tuning_files",
        "//clblast/routines",
        "//clblast/routines:every_kernel",
        "//clblast/routines:matmul",
        "//clblast/routines/lapack",
        "//clblast/tuning:routine_kernels",
        "//clblast/tuning:search",
    ],
)

script_test(
    name = "generated_files_test",
    size = "small",
    src = "//clblast/api/generator:generate.py",
    args = ["check"],
    data = [
        "//clblast/api:include/clblast.h",
        "//clblast/api:include/clblast_c.h",
        "//clblast/api:include/clblast_lapack.h",
        "//clblast/api/generator:sources",
        "//clblast/core:include/clblast_enums.h",
        "//docs:routines.md",
    ],
)

script_test(
    name = "exports_test",
    size = "small",
    src = "exports_test.sh",
    data = [
        "interface_symbols.txt",
        "//clblast:libclblast.so.1",
        "//clblast/api:include/clblast.h",
        "//clblast/api:include/clblast_c.h",
        "//clblast/api:include/clblast_lapack.h",
        "//clblast/api:include/clblast_matmul.h",
    ],
)

sources_of(
    name = "library_sources",
    deps = ["//clblast:api"],
)

script_test(
    name = "kernel_sources_test",
    size = "small",
    src = "kernel_sources_test.py",
    data = [":library_sources"],
)
