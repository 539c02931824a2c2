"""Multiplies, solves and factors with NumPy. The checks themselves use no BLAS."""

from __future__ import annotations

import sys
from typing import Any

import numpy as np  # type: ignore[import-not-found, unused-ignore]
from numpy.linalg import lapack_lite  # type: ignore[import-not-found, unused-ignore]

SIZE = 160  # LAPACK's QR works in blocks above 128.


def product(a: Any, b: Any) -> Any:  # noqa: ANN401
    return np.einsum("ik,kj->ij", a, b, optimize=False)


def check(name: str, got: Any, expected: Any, scale: Any) -> None:  # noqa: ANN401
    """Allows the rounding error of a sum of SIZE terms, whose sizes add up to `scale`."""
    error = np.abs(got - expected).max()
    bound = SIZE * np.finfo(got.dtype).eps * np.max(scale)
    print(f"{name}: error {error:.1e}, bound {bound:.1e}")
    if not error <= bound:
        sys.exit(f"{name} is wrong")


def check_product(name: str, a: Any, b: Any, expected: Any) -> None:  # noqa: ANN401
    check(name, product(a, b), expected, product(np.abs(a), np.abs(b)))


def check_error_handler() -> None:
    """NumPy's xerbla, which raises, still hears of LAPACK's complaints."""
    one = np.ones((1, 1))
    try:
        lapack_lite.dorgqr(1, 1, 1, one, 0, one, one, 0, 0)
    except ValueError as error:
        if "DORGQR parameter number 5" in str(error):
            return
    sys.exit("NumPy's error handler was not called")


def main() -> None:
    random = np.random.default_rng(0)
    a = random.uniform(-1, 1, (SIZE, SIZE))
    b = random.uniform(-1, 1, (SIZE, 70))
    single = a.astype(np.float32)
    complex_ = a + 1j * a.T

    check_product("matrix product", a, b, a @ b)
    check_product("single product", single[:90], single, single[:90] @ single)
    check_product("complex product", complex_, complex_, complex_ @ complex_)
    check_product("product with the transpose", a.T, a, a.T @ a)
    check_product("vector product", a, b[:, :1], (a @ b[:, 0])[:, None])
    check_product("dot product", a[:1], a[:, :1], a[0] @ a[:, 0])
    check_product("solve", a, np.linalg.solve(a, b), b)

    positive = product(a, a.T) + np.eye(SIZE)
    lower = np.linalg.cholesky(positive)
    check_product("Cholesky", lower, lower.T, positive)

    q, r = np.linalg.qr(a)
    check_product("QR", q, r, a)
    check_product("orthogonal Q", q.T, q, np.eye(SIZE))

    check_error_handler()
    print("All is right.")


if __name__ == "__main__":
    main()
