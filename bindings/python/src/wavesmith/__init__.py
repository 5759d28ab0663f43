"""Compile LLVM IR for GPUs, run it, and check it.

    code = wavesmith.compile(Path("saxpy.ll"), "gfx942")
    wavesmith.run(code, wavesmith.Launch(len(y), [numpy.int32(len(y)), numpy.float32(2), x, y]))

Calls release the interpreter's lock, so threads compile in parallel. `wavesmith.triton` plugs into Triton.
"""

from ._calls import Cancellation, File, Source, check, compile, fuzz, reduce, report, run, targets
from ._header import library as _library
from ._launch import Argument, Image, Launch, Local, Sampler
from ._results import Cancelled, Compilation, CompileError, Diagnostic, Finding, RunError, Verdict, WavesmithError

__version__: str = _library.wavesmith_version().decode()

__all__ = [
    "Argument",
    "Cancellation",
    "Cancelled",
    "Compilation",
    "CompileError",
    "Diagnostic",
    "File",
    "Finding",
    "Image",
    "Launch",
    "Local",
    "RunError",
    "Sampler",
    "Source",
    "Verdict",
    "WavesmithError",
    "check",
    "compile",
    "fuzz",
    "reduce",
    "report",
    "run",
    "targets",
]
