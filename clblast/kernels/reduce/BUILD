load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "reduce",
    hdrs = ["reduce.h"],
)
