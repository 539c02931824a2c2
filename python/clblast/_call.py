"""One call of the package: where it runs, its steps in order, and the kind of its results."""

from __future__ import annotations

import ctypes
import functools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import pyopencl as cl
from pyopencl.array import Array

from clblast import _library
from clblast._devices import default_queue
from clblast._tensor import DType, Shape, Tensor, dense_strides, operands, type_of

AnyArray = Array | np.ndarray[Any, Any]


def as_array(value: object) -> AnyArray:
    return value if isinstance(value, Array) else np.asarray(value)


@functools.lru_cache(maxsize=256)
def _layout(dtype: DType, shape: Shape, strides: Shape) -> tuple[int, Shape, Shape, int]:
    """The rest of a Tensor, from strides in bytes."""
    size = dtype.itemsize
    if any(stride % size for stride in strides):
        raise ValueError(f"the strides {strides} are not whole elements of {dtype}")
    return type_of(dtype), shape, tuple(stride // size for stride in strides), size


def _allocation(array: Array) -> tuple[int, int]:
    """Where it starts and ends, or for a buffer its handle and the next number."""
    data: Any = array.base_data
    if data is None:
        return 0, 0
    if isinstance(data, cl.SVMPointer):
        return data.svm_ptr, data.svm_ptr + (data.size or 1)
    handle = (data.get_info(cl.mem_info.ASSOCIATED_MEMOBJECT) or data).int_ptr
    return handle, handle + 1


def shares_memory(array: Array, others: Iterable[object]) -> bool:
    """Whether it is part of the same allocation as one of those."""
    start, end = _allocation(array)
    for other in others:
        if isinstance(other, Array):
            other_start, other_end = _allocation(other)
            if start < other_end and other_start < end:
                return True
    return False


class Call:
    """Each step waits for the one before, and the first for the events of all the arrays."""

    def __init__(self, queue: cl.CommandQueue | None, arrays: Iterable[object]) -> None:
        on_device = [array for array in arrays if isinstance(array, Array)]
        if queue is None and on_device:
            for array in on_device:
                if array.queue is not None:
                    self.queue, self._context = array.queue, array.context or array.queue.context
                    break
            else:
                raise ValueError("none of the PyOpenCL arrays has a queue: pass queue=")
        else:
            self.queue = default_queue() if queue is None else queue
            self._context = self.queue.context
        self._first_array = on_device[0] if on_device else None
        self._events: list[cl.Event] = []
        for array in on_device:
            if array.context is not self._context and array.context != self._context:
                raise ValueError("the arrays and the queue must be of one OpenCL context")
            self._events += array.events
            # Another queue's work may never start unless it is flushed.
            if array.events and array.queue is not None and array.queue is not self.queue:
                array.queue.flush()

    def run(self, name: str, *arguments: object) -> None:
        event = ctypes.c_void_p()
        count = len(self._events)
        waits = (ctypes.c_void_p * count)(*[e.int_ptr for e in self._events]) if count else None
        queue = ctypes.byref(ctypes.c_void_p(self.queue.int_ptr))
        status = _library.function(name)(*arguments, queue, count, waits, ctypes.byref(event))
        if status != 0:
            raise _library.exception(status)
        self._events = [cl.Event.from_int_ptr(event.value or 0, retain=False)]

    def tensor(self, array: AnyArray, fallback: DType) -> Tensor:
        """A NumPy array is uploaded: as `fallback`, if the library lacks its type."""
        if not isinstance(array, Array):
            return self._upload(array if type_of(array.dtype) else array.astype(fallback))
        tensor = self.bytes_of(array)
        if not tensor.type:
            raise TypeError(f"a PyOpenCL array of {array.dtype} is not supported: use astype()")
        return tensor

    def bytes_of(self, array: AnyArray) -> Tensor:
        """As tensor(), of any type."""
        if not isinstance(array, Array):
            return self._upload(array)
        data: Any = array.base_data
        if isinstance(data, cl.SVMPointer):
            data = data.as_buffer(self._context)
        return Tensor(data, array.offset, *_layout(array.dtype, array.shape, array.strides))

    def _upload(self, array: np.ndarray[Any, Any]) -> Tensor:
        """What is broadcast travels once, and a transpose as it lies."""
        distinct = tuple(slice(None if stride else 1) for stride in array.strides)
        stored = array[distinct] if distinct else array
        is_transposed = stored.ndim > 1 and abs(stored.strides[-1]) > abs(stored.strides[-2])
        stored = np.asarray(stored.swapaxes(-1, -2) if is_transposed else stored, order="C")
        flags = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
        raw = stored.reshape(-1).view(np.uint8)
        buffer = cl.Buffer(self._context, flags, hostbuf=raw) if raw.size else None
        shape = stored.shape
        tensor = Tensor(
            buffer, 0, type_of(array.dtype), shape, dense_strides(shape), array.itemsize
        )
        return (tensor.transposed() if is_transposed else tensor).broadcast(array.shape)

    def empty(self, shape: Shape, dtype: DType) -> Tensor:
        """In a buffer of the driver's, which keeps it for as long as work needs it."""
        size = math.prod(shape) * dtype.itemsize
        buffer = cl.Buffer(self._context, cl.mem_flags.READ_WRITE, size) if size else None
        return Tensor(buffer, 0, type_of(dtype), shape, dense_strides(shape), dtype.itemsize)

    def copy(self, source: Tensor, destination: Tensor) -> None:
        """Converts and broadcasts."""
        source = source.broadcast(destination.shape)
        if 0 in source.shape:
            return
        for axis, stride in enumerate(destination.strides):
            if stride < 0:
                source, destination = source.flipped(axis), destination.flipped(axis)
        while len(source.shape) < 2:
            source, destination = source.with_axis(-1), destination.with_axis(-1)
        for pair in operands([source, destination]):
            self.run("Convert", *pair)

    def copied(self, source: Tensor, dtype: DType) -> Tensor:
        """A new one, row by row."""
        copy = self.empty(source.shape, dtype)
        self.copy(source, copy)
        return copy

    def read(self, tensor: Tensor, dtype: DType) -> np.ndarray[Any, Any]:
        """Waits for it."""
        if tensor.type != type_of(dtype) or tensor.strides != dense_strides(tensor.shape):
            tensor = self.copied(tensor, dtype)
        array = np.empty(tensor.shape, dtype)
        if array.size:
            raw = array.reshape(-1).view(np.uint8)
            cl.enqueue_copy(
                self.queue, raw, tensor.buffer, src_offset=tensor.offset, wait_for=self._events
            )
        return array

    @property
    def gives_device_arrays(self) -> bool:
        return self._first_array is not None

    def new_array(self, shape: Shape, dtype: DType) -> Array:
        assert self._first_array is not None
        return Array(self.queue, shape, dtype, allocator=self._first_array.allocator)

    def has_written(self, array: Array) -> Array:
        """The last step follows the array's earlier events, and so takes their place.

        A NannyEvent stays, because dropping it waits. So does Array.add_event(), in the end.
        """
        kept = [e for e in array.events if isinstance(e, cl.NannyEvent) and e not in self._events]
        array.events[:] = kept + self._events
        return array

    def result(self, tensor: Tensor, dtype: DType) -> Any:  # noqa: ANN401
        """An array of the caller's kind, or as in NumPy a scalar."""
        if not self.gives_device_arrays:
            return self.read(tensor, dtype)[()]
        array = self.new_array(tensor.shape, dtype)
        self.copy(tensor, self.bytes_of(array))
        return self.has_written(array)

    def result_from_host(self, value: object) -> Any:  # noqa: ANN401
        array = np.asarray(value)
        if not self.gives_device_arrays:
            return array[()]
        return self.result(self._upload(array), array.dtype)
