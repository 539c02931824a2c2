load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "map",
    hdrs = ["map.h"],
)
