"""What calls return and raise."""

from __future__ import annotations

import ctypes
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from . import _header


@dataclass(frozen=True)
class Diagnostic:
    """A message. `file` is None, and `line` and `column` are 0, if it is about no particular place."""

    severity: _header.Severity
    message: str
    file: str | None
    line: int
    column: int
    text: str = field(repr=False)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True)
class Compilation:
    """The output file's contents, and what deserves a look, such as a function that spills."""

    data: bytes = field(repr=False)
    warnings: tuple[Diagnostic, ...]

    @property
    def text(self) -> str:
        """The output, if it is assembly."""
        return self.data.decode()


@dataclass(frozen=True)
class Verdict:
    """What `check` found out about one kernel."""

    kernel: str
    outcome: _header.Outcome
    detail: str


@dataclass(frozen=True)
class Finding:
    """What `fuzz` or `reduce` came to. The outcome "different" also stands for a rejection or a crash."""

    outcome: _header.Outcome
    detail: str
    source: str = field(repr=False)


class WavesmithError(Exception):
    """A call failed. One that is of no subclass is a bug in Wavesmith."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic


class CompileError(WavesmithError):
    """The input cannot be compiled, or the target is unknown."""


class RunError(WavesmithError):
    """A program cannot be loaded or launched, or its kernel went wrong."""


class Cancelled(WavesmithError):
    """The call's `Cancellation` was used."""


class Answer(NamedTuple):
    data: bytes
    diagnostics: tuple[Diagnostic, ...]
    verdicts: list[Verdict]


_ERRORS = {_header.COMPILE_ERROR: CompileError, _header.RUN_ERROR: RunError, _header.CANCELLED: Cancelled}


def take(pointer: ctypes._Pointer[_header.Result]) -> Answer:
    """Frees a result, and returns what it held or raises its error."""
    try:
        result = pointer.contents
        diagnostics = tuple(map(_diagnostic, result.diagnostics[: result.diagnostic_count]))
        if result.status == _header.INVALID_CALL:
            raise ValueError(diagnostics[0].message)
        if result.status == _header.OUT_OF_MEMORY:
            raise MemoryError
        if result.status != _header.OK:
            raise _ERRORS.get(result.status, WavesmithError)(diagnostics[0])
        verdicts = list(map(_verdict, result.verdicts[: result.verdict_count]))
        return Answer(ctypes.string_at(result.data, result.size), diagnostics, verdicts)
    finally:
        _header.library.wavesmith_free(pointer)


def _diagnostic(raw: Any) -> Diagnostic:
    file = raw.file and raw.file.decode()
    severity = _header.SEVERITIES[raw.severity]
    return Diagnostic(severity, raw.message.decode(), file, raw.line, raw.column, raw.text.decode())


def _verdict(raw: Any) -> Verdict:
    return Verdict(raw.kernel.decode(), _header.OUTCOMES[raw.outcome], raw.detail.decode())
