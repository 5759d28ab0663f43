"""The declarations of wavesmith.h."""

from ctypes import CDLL, POINTER, Structure, c_char, c_char_p, c_int, c_int32, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any, Literal

INTERFACE = 1

OK, COMPILE_ERROR, RUN_ERROR, CANCELLED, INVALID_CALL, OUT_OF_MEMORY = range(6)
VALUE, BUFFER, LOCAL, IMAGE, SAMPLER = range(5)

Severity = Literal["error", "warning", "note"]
Outcome = Literal["passed", "different", "inconclusive"]

# These enumerations are lists of names, in the order of their values.
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")
OUTCOMES: tuple[Outcome, ...] = ("passed", "different", "inconclusive")
OUTPUTS = ("executable", "object", "assembly")
FORMATS = ("text", "json", "html")


class Diagnostic(Structure):
    _fields_ = [
        ("severity", c_int),
        ("line", c_uint32),
        ("column", c_uint32),
        ("file", c_char_p),
        ("message", c_char_p),
        ("text", c_char_p),
    ]


class Verdict(Structure):
    _fields_ = [("outcome", c_int), ("kernel", c_char_p), ("detail", c_char_p)]


class Result(Structure):
    _fields_ = [
        ("status", c_int),
        ("data", POINTER(c_char)),
        ("size", c_size_t),
        ("diagnostics", POINTER(Diagnostic)),
        ("diagnostic_count", c_size_t),
        ("verdicts", POINTER(Verdict)),
        ("verdict_count", c_size_t),
    ]


class File(Structure):
    _fields_ = [("name", c_char_p), ("data", c_char_p), ("size", c_size_t)]


class Options(Structure):
    _fields_ = [
        ("version", c_uint32),
        ("target", c_char_p),
        ("features", c_char_p),
        ("optimization_level", c_int32),
        ("output", c_int),
        ("libraries", POINTER(File)),
        ("library_count", c_size_t),
        ("cancel", POINTER(c_int32)),
    ]


class Argument(Structure):
    _fields_ = [
        ("kind", c_int),
        ("data", c_void_p),
        ("size", c_size_t),
        ("width", c_uint32),
        ("height", c_uint32),
        ("format", c_char_p),
    ]


class Launch(Structure):
    _fields_ = [
        ("version", c_uint32),
        ("kernel", c_char_p),
        ("global_size", c_uint32 * 3),
        ("local_size", c_uint32 * 3),
        ("offset", c_uint32 * 3),
        ("arguments", POINTER(Argument)),
        ("argument_count", c_size_t),
        ("step_limit", c_uint64),
        ("threads", c_uint32),
        ("cancel", POINTER(c_int32)),
    ]


def _load() -> CDLL:
    loaded = CDLL(str(Path(__file__).parent / "lib" / "libwavesmith.so.1"))
    functions: dict[str, list[Any]] = {
        "wavesmith_targets": [],
        "wavesmith_compile": [POINTER(File), POINTER(Options)],
        "wavesmith_report": [POINTER(File), POINTER(Options), c_int],
        "wavesmith_run": [POINTER(File), POINTER(Launch)],
        "wavesmith_check": [POINTER(File), POINTER(Options), POINTER(Launch), c_uint64],
        "wavesmith_fuzz": [POINTER(Options), c_uint64],
        "wavesmith_reduce": [POINTER(File), POINTER(Options), c_uint64],
    }
    for name, parameters in functions.items():
        function = getattr(loaded, name)
        function.argtypes = parameters
        function.restype = POINTER(Result)
    loaded.wavesmith_version.restype = c_char_p
    loaded.wavesmith_free.argtypes = [POINTER(Result)]
    loaded.wavesmith_free.restype = None
    return loaded


library = _load()
