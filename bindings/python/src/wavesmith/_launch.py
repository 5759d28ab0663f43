"""A launch of a kernel, with NumPy's arrays and scalars as its arguments."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, SupportsIndex, TypeAlias

import numpy
from numpy.typing import NDArray

from . import _header

_AXES = 3


@dataclass(frozen=True)
class Local:
    """So many bytes of each work-group's local memory."""

    size: int


@dataclass(frozen=True)
class Image:
    """A two-dimensional image. `texels` has its rows as its first axis, and `format` is as in "rgba-f32"."""

    texels: NDArray[Any]
    format: str


@dataclass(frozen=True)
class Sampler:
    """A sampler, as the combination of CLK_ flags that would declare it in OpenCL C."""

    flags: int


# An array is a buffer. A scalar of NumPy's is passed by value, and so are bytes, for a vector or a structure.
Argument: TypeAlias = NDArray[Any] | numpy.generic | bytes | Local | Image | Sampler
Sizes: TypeAlias = SupportsIndex | Sequence[SupportsIndex]


@dataclass(frozen=True)
class Launch:
    """Which kernel to run, over how many work-items, and with what. A program's only kernel need not be named."""

    global_size: Sizes
    arguments: Sequence[Argument]
    _: KW_ONLY
    kernel: str | None = None
    local_size: Sizes = ()
    offset: Sizes = ()


class NativeLaunch:
    """A wavesmith_launch, and the memory that it points to."""

    def __init__(self, launch: Launch) -> None:
        self._kept: list[NDArray[Any]] = []
        self._read_only: list[tuple[NDArray[Any], NDArray[Any]]] = []
        arrays = (each.texels if isinstance(each, Image) else each for each in launch.arguments)
        self._changeable = [each for each in arrays if isinstance(each, numpy.ndarray) and each.flags.writeable]
        arguments = [self._argument(argument) for argument in launch.arguments]
        self.structure = _header.Launch(
            version=_header.INTERFACE,
            kernel=launch.kernel.encode() if launch.kernel else None,
            global_size=_axes(launch.global_size, least=1),
            local_size=_axes(launch.local_size, least=1),
            offset=_axes(launch.offset, least=0),
            arguments=(_header.Argument * len(arguments))(*arguments),
            argument_count=len(arguments),
        )

    def check_read_only(self) -> None:
        """The kernel worked on copies of such arrays, so what it stored there would be lost without a word."""
        if any(array.tobytes() != copy.tobytes() for array, copy in self._read_only):
            raise ValueError("the kernel wrote to an array that is read-only")

    def _argument(self, argument: Argument) -> _header.Argument:
        match argument:
            case numpy.ndarray():
                return self._memory(_header.BUFFER, self._writable(argument))
            case numpy.generic():
                return self._memory(_header.VALUE, numpy.array(argument))
            case bytes():
                return self._memory(_header.VALUE, numpy.frombuffer(argument, numpy.uint8))
            case Local(size):
                return _header.Argument(_header.LOCAL, size=size)
            case Sampler(flags):
                return self._memory(_header.SAMPLER, numpy.array(flags, numpy.uint32))
            case Image(texels, format):
                image = self._memory(_header.IMAGE, self._writable(texels))
                image.height, image.width = texels.shape[:2]
                image.format = format.encode()
                return image
        raise TypeError(f"a kernel takes no {type(argument).__name__}; give an array, or a scalar like numpy.int32(1)")

    def _writable(self, array: NDArray[Any]) -> NDArray[Any]:
        """A copy of a read-only array, unless it is a view of another argument, whose changes it has to see."""
        if array.flags.writeable or any(numpy.may_share_memory(array, other) for other in self._changeable):
            return array
        copy = array.copy(order="K")
        self._read_only.append((array, copy))
        return copy

    def _memory(self, kind: int, array: NDArray[Any]) -> _header.Argument:
        if not array.flags.c_contiguous or not array.dtype.isnative or array.dtype.hasobject:
            raise ValueError("an array must hold little-endian numbers, contiguous in C's order")
        self._kept.append(array)
        return _header.Argument(kind, array.ctypes.data, array.nbytes)


def _axes(sizes: Sizes, least: int) -> ctypes.Array[ctypes.c_uint32]:
    numbers = [operator.index(size) for size in (sizes if isinstance(sizes, Sequence) else [sizes])]
    if len(numbers) > _AXES or not all(least <= number < 2**31 for number in numbers):
        raise ValueError(f"expected up to three numbers from {least} to 2**31 - 1, not {sizes}")
    return (ctypes.c_uint32 * _AXES)(*numbers)
