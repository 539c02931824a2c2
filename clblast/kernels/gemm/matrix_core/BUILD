load("//clblast/kernels:family.bzl", "gemm_variants")

gemm_variants(name = "matrix_core")
