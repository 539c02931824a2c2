"""Every routine of the interface. The headers and entry points come from here."""

from __future__ import annotations

from model import EVENT, QUEUE, TEMP_BUFFER, Parameter, Routine, matrix, option, scalar, sizes

LAYOUT = option("Layout", "layout")
A_TRANSPOSE = option("Transpose", "a_transpose")
B_TRANSPOSE = option("Transpose", "b_transpose")
ALPHA = scalar("alpha")
BETA = scalar("beta")
A, B, C = matrix("a"), matrix("b"), matrix("c")
GEMM_SHAPE = [LAYOUT, A_TRANSPOSE, B_TRANSPOSE, *sizes("m n k")]

ROUTINES = [
    Routine(
        "Gemm",
        "SDCZH",
        [*GEMM_SHAPE, ALPHA, A, B, BETA, C],
        "C = alpha op(A) op(B) + beta C, where op(A) is m x k and op(B) is k x n. "
        "With a `temp_buffer`, the call allocates no device memory.",
        tail=(QUEUE, EVENT, TEMP_BUFFER),
    ),
    Routine(
        "GemmTempBufferSize",
        "SDCZH",
        [*GEMM_SHAPE, *sizes("a_offset a_ld b_offset b_ld c_offset c_ld")],
        "The bytes, possibly 0, that Gemm's `temp_buffer` needs for these arguments "
        "and any alpha and beta, until the parameters change.",
        c_name="?GemmTempBufferSize",
        tail=(QUEUE, Parameter("size_t&", "temp_buffer_size")),
    ),
]
