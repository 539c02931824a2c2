load("//clblast/kernels:family.bzl", "gemm_variants")

gemm_variants(
    name = "hopper",
    cl_includes = ["//clblast/kernels/gemm/matrix_core:includes"],
)
