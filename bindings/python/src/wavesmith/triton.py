"""Makes Triton 3.6 compile for AMD's GPUs with Wavesmith, in place of LLVM's optimizer, code generator and linkers.

import wavesmith.triton

wavesmith.triton.install()
"""

from __future__ import annotations

import dataclasses
import re
import types
import warnings
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy
import triton
from numpy.typing import NDArray
from triton.backends import backends
from triton.backends.amd import compiler as amd

import wavesmith

__all__ = ["emulate", "install", "uninstall"]

# The plug-in reaches into Triton's back end, which changes from one release to the next.
_SUPPORTED_TRITON = "3.6."

_KERNEL = re.compile(r"^define amdgpu_kernel void @(\w+)", re.MULTILINE)
_FUSIBLE = re.compile(r"^(\s+%\S+ = f(?:mul|add|sub)) ", re.MULTILINE)

_SCALARS: dict[str, type[numpy.generic]] = {
    "i1": numpy.bool_,
    "u1": numpy.bool_,
    "i8": numpy.int8,
    "u8": numpy.uint8,
    "i16": numpy.int16,
    "u16": numpy.uint16,
    "i32": numpy.int32,
    "u32": numpy.uint32,
    "i64": numpy.int64,
    "u64": numpy.uint64,
    "fp16": numpy.float16,
    "fp32": numpy.float32,
    "f32": numpy.float32,
    "fp64": numpy.float64,
}


def install() -> None:
    """Has Wavesmith compile for AMD's GPUs from now on. Call it before the first launch of a kernel."""
    if not triton.__version__.startswith(_SUPPORTED_TRITON):
        raise RuntimeError(f"Wavesmith plugs into Triton {_SUPPORTED_TRITON}x, not {triton.__version__}")
    backends["amd"] = dataclasses.replace(backends["amd"], compiler=_Backend)


def uninstall() -> None:
    """Goes back to LLVM."""
    backends["amd"] = dataclasses.replace(backends["amd"], compiler=amd.HIPBackend)


def emulate(kernel: Any, grid: Sequence[int], *arguments: NDArray[Any] | numpy.generic | float) -> None:
    """Runs what `triton.compile` returned on the emulator. The arguments are all but the constexpr ones."""
    kinds = kernel.src.signature
    names = [name for name in kernel.src.fn.arg_names if kinds.get(name, "constexpr") != "constexpr"]
    if len(names) != len(arguments):
        raise TypeError(f"{kernel.name} takes {len(names)} arguments that are not constexpr, not {len(arguments)}")
    values = [_argument(name, kinds[name], value) for name, value in zip(names, arguments, strict=True)]
    # Triton's launcher adds these two, for scratch memory and for its profiler.
    values += [numpy.zeros(1, numpy.uint64), numpy.zeros(1, numpy.uint64)]
    if kernel.metadata.shared:
        values.append(wavesmith.Local(kernel.metadata.shared))
    group = kernel.metadata.num_warps * kernel.metadata.warp_size
    launch = wavesmith.Launch([grid[0] * group, *grid[1:]], values, kernel=kernel.name, local_size=group)
    wavesmith.run(wavesmith.File(f"{kernel.name}.hsaco", kernel.kernel), launch)


def _argument(name: str, kind: str, value: NDArray[Any] | numpy.generic | float) -> wavesmith.Argument:
    """For a type that NumPy lacks, such as bf16, an array or a scalar of NumPy's gives the bits."""
    scalar = _SCALARS.get(kind.removeprefix("*").removeprefix("k"))
    if isinstance(value, numpy.ndarray):
        if kind.startswith("*") and (scalar is None or value.dtype == scalar):
            return value
    elif not kind.startswith("*"):
        if scalar:
            return scalar(value)
        if isinstance(value, numpy.generic):
            return value
    given = f"an array of {value.dtype}" if isinstance(value, numpy.ndarray) else repr(value)
    raise TypeError(f"{name} is {kind}, which {given} cannot stand for")


class _TranslatingLlvm:
    """Triton's bindings of LLVM, as far as they only translate from MLIR."""

    def __getattr__(self, name: str) -> Any:
        if name in ("link_extern_libs", "optimize_module"):
            return lambda *arguments: None
        return getattr(amd.llvm, name)


class _Backend(amd.HIPBackend):  # type: ignore[misc]
    # Triton's own code with other globals, since patching the shared ones would affect other threads and back ends.
    make_llir = staticmethod(
        types.FunctionType(amd.HIPBackend.make_llir.__code__, {**vars(amd), "llvm": _TranslatingLlvm()})
    )

    def hash(self) -> str:
        """Keeps LLVM's kernels, and those of other releases, apart in Triton's cache."""
        return f"{super().hash()}-wavesmith-{wavesmith.__version__}"

    def add_stages(self, stages: dict[str, Callable[..., Any]], options: Any, language: Any) -> None:
        if triton.knobs.compilation.enable_asan:
            raise RuntimeError("Wavesmith has no address sanitizer; call wavesmith.triton.uninstall() to use LLVM's")
        self._code_objects: dict[str, bytes] = {}
        super().add_stages(stages, options, language)

    def make_amdgcn(self, text: str, metadata: dict[str, Any], options: Any) -> str:
        (metadata["name"],) = _KERNEL.findall(text)
        if options.enable_fp_fusion:
            text = _FUSIBLE.sub(r"\1 contract ", text)
        source = wavesmith.File(f"{metadata['name']}.llir", text.encode())
        libraries = [Path(path) for name, path in options.extern_libs if _declares_from(text, name)]
        with ThreadPoolExecutor(1) as pool:
            listing = pool.submit(
                wavesmith.compile, source, options.arch, level=3, libraries=libraries, output="assembly"
            )
            code = wavesmith.compile(source, options.arch, level=3, libraries=libraries)
        for warning in code.warnings:
            warnings.warn(warning.message, stacklevel=1)
        assembly = listing.result().text
        if triton.knobs.amd.dump_amdgcn:
            print(assembly)
        self._code_objects[assembly] = code.data
        return assembly

    def make_hsaco(self, assembly: str, metadata: dict[str, Any], options: Any) -> bytes:
        """Assembly that the user has put in place of Wavesmith's is left to Triton's assembler."""
        code: bytes = self._code_objects.pop(assembly, b"") or super().make_hsaco(assembly, metadata, options)
        return code


def _declares_from(text: str, library: str) -> bool:
    """By Triton's convention, the functions of a library have its name in theirs."""
    return re.search(rf"^declare [^@\n]*@\w*{re.escape(library)}", text, re.MULTILINE) is not None
