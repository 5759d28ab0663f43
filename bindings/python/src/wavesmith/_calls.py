"""The functions of the package."""

from __future__ import annotations

import ctypes
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, TypeAlias

from . import _header
from ._header import library
from ._launch import Launch, NativeLaunch
from ._results import Answer, Compilation, Finding, Verdict, take


@dataclass(frozen=True)
class File:
    """A file's contents, and what messages call it."""

    name: str
    data: bytes = field(repr=False)


# A string is the text itself, not the name of a file.
Source: TypeAlias = str | bytes | os.PathLike[str] | File | Compilation


class Cancellation:
    """Stops the calls that were given it, from any other thread."""

    def __init__(self) -> None:
        self._flag = ctypes.c_int32()

    def cancel(self) -> None:
        self._flag.value = 1


def targets() -> list[str]:
    """The names that `compile` takes."""
    return take(library.wavesmith_targets()).data.decode().splitlines()


def compile(
    source: Source,
    target: str,
    *,
    features: str = "",
    level: int = 2,
    output: Literal["executable", "object", "assembly"] = "executable",
    libraries: Sequence[Source] = (),
    cancellation: Cancellation | None = None,
) -> Compilation:
    """Compiles LLVM IR, as text or bitcode, with what it uses of the libraries."""
    options = _options(target, features, level, libraries, cancellation)
    options.output = _value_of(output, _header.OUTPUTS)
    answer = take(library.wavesmith_compile(_file(source), options))
    return Compilation(answer.data, answer.diagnostics)


def report(
    source: Source,
    target: str,
    *,
    format: Literal["text", "json", "html"] = "text",
    features: str = "",
    level: int = 2,
    libraries: Sequence[Source] = (),
    cancellation: Cancellation | None = None,
) -> str:
    """Says what each kernel of the code that `compile` makes costs, and why."""
    options = _options(target, features, level, libraries, cancellation)
    return take(library.wavesmith_report(_file(source), options, _value_of(format, _header.FORMATS))).data.decode()


def run(
    program: Source,
    launch: Launch,
    *,
    step_limit: int | None = None,
    threads: int | None = None,
    cancellation: Cancellation | None = None,
) -> str:
    """Runs a kernel, which changes its arrays in place, and returns what it wrote with printf.

    IR runs on the interpreter, machine code on its emulator, and SPIR-V on an installed OpenCL or Vulkan driver.
    """
    native = NativeLaunch(launch)
    native.structure.step_limit = step_limit or 0
    native.structure.threads = threads or 0
    native.structure.cancel = _flag(cancellation)
    printed = take(library.wavesmith_run(_file(program), native.structure)).data
    native.check_read_only()
    return printed.decode()


def check(
    source: Source,
    target: str,
    launch: Launch | None = None,
    *,
    seed: int = 0,
    features: str = "",
    level: int = 2,
    libraries: Sequence[Source] = (),
    cancellation: Cancellation | None = None,
) -> list[Verdict]:
    """Holds the machine code against the IR: for one launch, or for every kernel on inputs made up from the seed."""
    options = _options(target, features, level, libraries, cancellation)
    native = NativeLaunch(launch) if launch else None
    return take(library.wavesmith_check(_file(source), options, native.structure if native else None, seed)).verdicts


def fuzz(
    target: str, seed: int, *, features: str = "", level: int = 2, cancellation: Cancellation | None = None
) -> Finding:
    """Compiles and checks the random kernel of a seed."""
    return _finding(take(library.wavesmith_fuzz(_options(target, features, level, (), cancellation), seed)))


def reduce(
    source: Source,
    target: str,
    *,
    seed: int = 0,
    features: str = "",
    level: int = 2,
    cancellation: Cancellation | None = None,
) -> Finding:
    """Shrinks IR that is miscompiled, rejected or crashes the compiler, and keeps that fault."""
    options = _options(target, features, level, (), cancellation)
    return _finding(take(library.wavesmith_reduce(_file(source), options, seed)))


def _finding(answer: Answer) -> Finding:
    [verdict] = answer.verdicts
    return Finding(verdict.outcome, verdict.detail, answer.data.decode())


def _file(source: Source) -> _header.File:
    match source:
        case File(name, data):
            return _header.File(os.fsencode(name), data, len(data))
        case Compilation():
            return _file(source.data)
        case str():
            return _file(source.encode())
        case bytes():
            return _header.File(None, source, len(source))
    return _file(File(os.fspath(source), Path(source).read_bytes()))


def _options(
    target: str, features: str, level: int, libraries: Sequence[Source], cancellation: Cancellation | None
) -> _header.Options:
    return _header.Options(
        version=_header.INTERFACE,
        target=target.encode(),
        features=features.encode(),
        optimization_level=level,
        libraries=(_header.File * len(libraries))(*map(_file, libraries)),
        library_count=len(libraries),
        cancel=_flag(cancellation),
    )


def _flag(cancellation: Cancellation | None) -> ctypes._Pointer[ctypes.c_int32] | None:
    return ctypes.pointer(cancellation._flag) if cancellation else None


def _value_of(name: str, names: Sequence[str]) -> int:
    if name not in names:
        raise ValueError(f"expected one of {', '.join(names)}, not {name!r}")
    return names.index(name)
