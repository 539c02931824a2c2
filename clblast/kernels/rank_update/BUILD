load("//clblast/kernels:family.bzl", "kernel_family")

kernel_family(
    name = "rank_update",
    hdrs = ["rank_update.h"],
)
