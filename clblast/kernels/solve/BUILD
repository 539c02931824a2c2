load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "solve",
    hdrs = ["solve.h"],
    cl_includes = ["//clblast/kernels/product:includes"],
    users = ["//clblast/kernels/panel:__pkg__"],
    deps = [
        "//clblast/kernels/gemm",
        "//clblast/kernels/matvec",
    ],
)
