load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "matvec",
    srcs = [
        "cpu.cc",
        "general.cc",
        "launch.cc",
        "launch.h",
        "matvec.cc",
        "symmetric.cc",
        "tiles.cc",
    ],
    hdrs = ["matvec.h"],
    users = ["//clblast/kernels/solve:__pkg__"],
    deps = [
        "//clblast/kernels/common:launch_blocks",
        "//clblast/kernels/gemm:cpu_direct",
        "//clblast/kernels/gemm:sum_slices",
    ],
)
