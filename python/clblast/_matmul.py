"""matmul(): NumPy's shapes and types, on the library's Matmul."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyopencl as cl
from numpy.typing import DTypeLike
from pyopencl.array import Array

from clblast._call import AnyArray, Call, as_array, shares_memory
from clblast._library import OPERAND, OPTIONS_HEAD, OPTIONS_SIZE, OPTIONS_TAIL
from clblast._quantized import Quantized
from clblast._tensor import TYPES, DType, Shape, Tensor, operands, type_of

# In the order of CLBlastActivation.
_ACTIVATIONS = (None, "relu", "gelu", "gelu_tanh", "silu", "tanh", "sigmoid")
_TERMS = ("c", "row_scale", "column_scale", "bias")
_NO_TERM = bytes(OPERAND.size)

_FLOAT, _INT8, _INT32 = np.dtype(np.float32), np.dtype(np.int8), np.dtype(np.int32)
_FLOATS = frozenset(TYPES[name] for name in ("float32", "float16", "bfloat16"))
_NARROW = _FLOATS | {TYPES[name] for name in ("float8_e4m3fn", "float8_e5m2", "int8")}


class _Types(NamedTuple):
    result: DType
    sums: DType  # Whatever is of none of the following types is converted to this.
    factors: frozenset[int]
    others: frozenset[int]  # The terms, and the product.


@functools.cache
def _types(a: DType | None, b: DType | None, dtype: DType | None, out: DType | None) -> _Types:
    """A factor of None is quantised."""
    if a is None or b is None:
        other = b if a is None else a
        if other is None:
            raise TypeError("only one factor may be Quantized")
        a, b = other, other if other == np.float16 else _FLOAT
    natural = np.matmul.resolve_dtypes((a, b, None))[2]
    result = natural if dtype is None else dtype
    kinds = "biufc"
    for source, target in ((natural, result), (result, result if out is None else out)):
        # To NumPy, the types of ml_dtypes are of no kind.
        ranks = [kinds.find(t.kind if t.kind in kinds else "f") for t in (source, target)]
        if ranks[0] > ranks[1]:
            raise TypeError(f"a product of {source} cannot be cast to {target}")
    if a == b == _INT8 and result in (_INT8, _INT32):
        result = _INT32 if dtype is None and out == _INT32 else result
        return _Types(result, _INT32, frozenset([type_of(_INT8)]), frozenset([type_of(_INT32)]))
    if not type_of(result) or result.kind == "i" or natural.kind not in kinds:
        raise TypeError(f"matmul has no products of {result}: pass a floating-point dtype=")
    inexact = [t for t in (natural, result) if t.kind in "fc" and t.itemsize > 4]
    if not inexact:
        return _Types(result, _FLOAT, _NARROW, _FLOATS)
    sums = np.result_type(*inexact)
    if not type_of(sums):
        raise TypeError(f"matmul has no products of {sums}")
    return _Types(result, sums, frozenset([type_of(sums)]), frozenset([type_of(sums)]))


@functools.lru_cache(maxsize=256)
def _shapes(a: Shape, b: Shape) -> tuple[Shape, Shape]:
    """That of the stack, and that of the result."""
    if not a or not b:
        raise ValueError("matmul takes no scalars")
    if a[-1] != b[-2:][0]:
        raise ValueError(f"the shapes {a} and {b} do not fit: {a[-1]} is not {b[-2:][0]}")
    stack = np.broadcast_shapes(a[:-2], b[:-2])
    return stack, stack + a[-2:-1] + (b[-1:] if len(b) > 1 else ())


def _factor(call: Call, given: AnyArray | Quantized, types: _Types, k_axis: int) -> Tensor:
    if isinstance(given, Quantized):
        tensor = given._tensor(call)
        is_usable = types.sums == _FLOAT and given._is_transposed == (k_axis == -2)
    else:
        tensor = call.tensor(given, types.sums)
        is_usable = tensor.type in types.factors
    if not is_usable:
        tensor = call.copied(tensor, types.sums)
    return tensor if len(tensor.shape) > 1 else tensor.with_axis(-3 - k_axis)


def _term(call: Call, name: str, given: AnyArray, types: _Types) -> Tensor:
    kinds = "biu" if types.sums == _INT32 else "biufV" if types.sums.kind == "f" else "biufVc"
    if given.dtype.kind not in kinds:
        raise TypeError(f"{name} is of {given.dtype}, but the product is of {types.result}")
    tensor = call.tensor(given, types.sums)
    return tensor if tensor.type in types.others else call.copied(tensor, types.sums)


def _multiply(
    call: Call,
    factors_and_product: list[Tensor],
    terms: dict[str, Tensor],
    alpha: complex,
    beta: complex,
    activation: str | None,
) -> None:
    head = OPTIONS_HEAD.pack(OPTIONS_SIZE, alpha.real, alpha.imag, beta.real, beta.imag)
    tail = OPTIONS_TAIL.pack(_ACTIVATIONS.index(activation), False)
    for a, b, d, *rest in operands([*factors_and_product, *terms.values()]):
        middle = _NO_TERM * len(_TERMS)
        if terms:
            packed = dict(zip(terms, rest))
            middle = b"".join(packed.get(name, _NO_TERM) for name in _TERMS)
        call.run("Matmul", a, b, d, head + middle + tail)


def _can_overwrite(out: AnyArray, inputs: list[AnyArray]) -> bool:
    """Whether the library can write the product straight into `out`."""
    return (
        isinstance(out, Array)
        and min(out.strides, default=1) > 0
        and not shares_memory(out, inputs)
    )


def _in_temporary(
    call: Call, shape: Shape, types: _Types, write: Callable[[Tensor], None]
) -> Tensor:
    product = call.empty(
        shape, types.result if type_of(types.result) in types.others else types.sums
    )
    write(product)
    if types.result != _INT8:
        return product
    # It wraps round, as NumPy's does: the low byte of each sum.
    strides = tuple(4 * stride for stride in product.strides)
    return Tensor(product.buffer, 0, type_of(_INT8), shape, strides, 1)


def matmul(
    a: object,
    b: object,
    *,
    out: AnyArray | None = None,
    dtype: DTypeLike | None = None,
    alpha: complex = 1,
    beta: complex = 0,
    bias: object = None,
    row_scale: object = None,
    column_scale: object = None,
    activation: str | None = None,
    queue: cl.CommandQueue | None = None,
) -> Any:  # noqa: ANN401
    """activation(alpha * row_scale * column_scale * (a @ b) + beta * out + bias)

    Shapes and types are those of numpy.matmul. One factor may be Quantized. The bias and the
    scales broadcast to the result, and a row_scale of one dimension has a number for each row.
    The activation is "relu", "gelu", "gelu_tanh", "silu", "tanh" or "sigmoid".

    If any array is PyOpenCL's, so is the result, and the call does not wait for it.
    """
    if activation not in _ACTIVATIONS:
        raise ValueError(f"the activation is {activation!r}, but must be one of {_ACTIVATIONS}")
    if out is not None and not isinstance(out, (Array, np.ndarray)):
        raise TypeError("out must be an array of NumPy or PyOpenCL")
    if beta != 0 and out is None:
        raise ValueError("beta multiplies what out holds, so it needs one")
    left = a if isinstance(a, Quantized) else as_array(a)
    right = b if isinstance(b, Quantized) else as_array(b)
    stack, shape = _shapes(left.shape, right.shape)
    if out is not None and out.shape != shape:
        raise ValueError(f"out has the shape {out.shape}, but the product has {shape}")
    types = _types(
        None if isinstance(left, Quantized) else left.dtype,
        None if isinstance(right, Quantized) else right.dtype,
        None if dtype is None else np.dtype(dtype),
        None if out is None else out.dtype,
    )
    named = ("row_scale", row_scale), ("column_scale", column_scale), ("bias", bias)
    given = {name: as_array(term) for name, term in named if term is not None}
    inputs = [x.blocks if isinstance(x, Quantized) else x for x in (left, right)]
    inputs += given.values()
    call = Call(queue, [out, *inputs])

    def as_matrices(tensor: Tensor) -> Tensor:
        """Of the result's shape, with the axes that a vector has taken away."""
        tensor = tensor.broadcast(shape)
        tensor = tensor if len(right.shape) > 1 else tensor.with_axis(-1)
        return tensor if len(left.shape) > 1 else tensor.with_axis(-2)

    terms = {}
    if out is not None and beta != 0:
        given["c"] = out
    for name, array in given.items():
        term = _term(call, name, array, types)
        if name == "row_scale" and len(term.shape) == 1 < min(len(left.shape), len(right.shape)):
            term = term.with_axis(-1)
        terms[name] = as_matrices(term)
    x, y = _factor(call, left, types, -1), _factor(call, right, types, -2)

    def write(product: Tensor) -> None:
        if 0 not in shape:
            factors = [x.broadcast(stack + x.shape[-2:]), y.broadcast(stack + y.shape[-2:])]
            _multiply(call, [*factors, as_matrices(product)], terms, alpha, beta, activation)

    is_free = out is None or _can_overwrite(out, inputs)
    if out is None and call.gives_device_arrays:
        out = call.new_array(shape, types.result)
    if isinstance(out, Array):
        stored = call.tensor(out, types.result)
        if is_free and stored.type in types.others and types.result != _INT8:
            write(stored)
        else:
            call.copy(_in_temporary(call, shape, types, write), stored)
        return call.has_written(out)
    product = _in_temporary(call, shape, types, write)
    if out is None:
        return call.result(product, types.result)
    out[...] = call.read(product, types.result)
    return out
