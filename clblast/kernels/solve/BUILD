load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "solve",
    srcs = [
        "halves.h",
        "matrix_solve.cc",
        "solve.cc",
        "vector_solve.cc",
    ],
    hdrs = ["solve.h"],
    cl_includes = ["//clblast/kernels/gemm:includes"],
    deps = [
        "//clblast/kernels/common:launch_blocks",
        "//clblast/kernels/gemm",
        "//clblast/kernels/gemm:direct_shape",
        "//clblast/kernels/matvec",
        "//clblast/kernels/pack",
    ],
)
