load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "matvec",
    hdrs = ["matvec.h"],
    users = ["//clblast/kernels/solve:__pkg__"],
    deps = ["//clblast/kernels/product"],
)
