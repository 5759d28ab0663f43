#!/usr/bin/env python3
"""Runs the portable examples on an NVIDIA GPU: through Wavesmith and Vulkan, and as CUDA through NVIDIA's compiler.

Usage: compare.py [WAVESMITH]. Needs CuPy. Exits with 1 if the two give different values.
"""
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

import cupy
import numpy

ROOT = Path(__file__).resolve().parents[3]
REPEATS = 20

# What the examples use of OpenCL C, in CUDA.
OPENCL = """
typedef unsigned uint;
#define kernel extern "C" __global__
#define local __shared__
#define restrict __restrict__
#define DIMENSION(vector, d) ((d) == 0 ? vector.x : vector.y)
#define get_local_id(d) DIMENSION(threadIdx, d)
#define get_global_id(d) (DIMENSION(blockIdx, d) * DIMENSION(blockDim, d) + DIMENSION(threadIdx, d))
#define get_global_size(d) (DIMENSION(gridDim, d) * DIMENSION(blockDim, d))
#define barrier(flags) __syncthreads()
#define atomic_add atomicAdd
#define native_rsqrt rsqrtf
"""


@dataclass(frozen=True)
class Case:
    """A launch whose last argument is its result. Rounding may change `share_differing` of that."""

    name: str
    grid: tuple
    group: tuple
    arguments: tuple
    share_differing: float = 0


def cases():
    random = numpy.random.default_rng(1)
    count, u32, f32 = numpy.uint32, numpy.uint32, numpy.float32
    floats = lambda size: random.random(size, dtype=f32)
    words = lambda size: random.integers(0, 1 << 32, size, dtype=u32)
    long, side, bodies, stride = 1 << 26, 8192, 1 << 16, 1056 * 256
    yield Case("saxpy", (long // 4,), (256,), (count(long // 4), f32(2), floats(long), floats(long)))
    yield Case("reduction", (stride,), (256,), (count(long), words(long), numpy.zeros(1, u32)))
    yield Case("matmul", (2048, 2048), (16, 16), (count(2048), floats(1 << 22), floats(1 << 22), numpy.zeros(1 << 22, f32)))
    yield Case("stencil", (side, side), (32, 8), (count(side), floats(long), numpy.zeros(long, f32)))
    yield Case("histogram", (stride,), (256,), (count(long), words(long), numpy.zeros(256, u32)))
    yield Case("nbody", (bodies,), (128,), (count(bodies), floats(4 * bodies), numpy.zeros(4 * bodies, f32)))
    yield Case("mandelbrot", (4096, 4096), (16, 16), (count(4096), count(500), numpy.zeros(1 << 24, u32)), 0.002)


def best_microseconds(launch):
    times = []
    for _ in range(REPEATS):
        start, end = cupy.cuda.Event(), cupy.cuda.Event()
        # Work queued ahead keeps the time that the host takes to launch out of the measurement.
        launch()
        start.record()
        launch()
        end.record()
        end.synchronize()
        times.append(1000 * cupy.cuda.get_elapsed_time(start, end))
    return min(times)


def with_cuda(case):
    # A macro cannot drop the word "global", which CUDA's own macros use.
    source = re.sub(r"\bglobal ", "", (ROOT / f"examples/portable/{case.name}.cl").read_text())
    kernel = cupy.RawKernel(OPENCL + source, case.name)
    arguments = tuple(cupy.asarray(argument) if argument.ndim else argument for argument in case.arguments)
    groups = tuple(size // group for size, group in zip(case.grid, case.group))
    kernel(groups, case.group, arguments)
    return arguments[-1].get(), best_microseconds(lambda: kernel(groups, case.group, arguments))


def with_wavesmith(case, wavesmith, folder):
    module, result = folder / "kernel.spv", folder / "result"
    subprocess.run([wavesmith, "compile", ROOT / f"examples/portable/{case.name}.ll", "--target", "vulkan", "-o", module], check=True)
    words = []
    for index, argument in enumerate(case.arguments):
        file = folder / f"argument{index}"
        argument.tofile(file)
        buffer = f"inout:{file}:{result}" if argument is case.arguments[-1] else f"in:{file}"
        words.append(buffer if argument.ndim else f"bytes:{argument.tobytes().hex()}")
    sizes = ["--global", ",".join(map(str, case.grid)), "--local", ",".join(map(str, case.group))]
    output = subprocess.run([wavesmith, "run", module, "--time", *sizes, *words], check=True, stdout=subprocess.PIPE, text=True)
    return numpy.fromfile(result, case.arguments[-1].dtype), float(re.search(r"time: ([\d.]+) us", output.stdout)[1])


def agree(case, ours, theirs):
    tolerance = 1e-4 * numpy.abs(theirs).max() if theirs.dtype == numpy.float32 else 0
    return numpy.mean(~numpy.isclose(ours, theirs, rtol=0, atol=tolerance)) <= case.share_differing


def main():
    wavesmith = sys.argv[1] if len(sys.argv) > 1 else ROOT / "wavesmith"
    print(cupy.cuda.runtime.getDeviceProperties(0)["name"].decode())
    print(f"{'kernel':12}{'CUDA us':>10}{'ours us':>10}{'speed':>8}  values")
    speeds, verdicts = [], []
    for case in cases():
        theirs, their_time = with_cuda(case)
        with tempfile.TemporaryDirectory() as folder:
            ours, our_time = with_wavesmith(case, wavesmith, Path(folder))
        speeds.append(their_time / our_time)
        verdicts.append(agree(case, ours, theirs))
        print(f"{case.name:12}{their_time:10.1f}{our_time:10.1f}{speeds[-1]:8.2f}  {'same' if verdicts[-1] else 'DIFFERENT'}", flush=True)
        if case.name == "saxpy":
            source = cupy.asarray(case.arguments[-1])
            copy = cupy.empty_like(source)
            copying = 2 * source.nbytes / best_microseconds(lambda: cupy.copyto(copy, source))
            streaming = 3 * source.nbytes / our_time
    print(f"geometric mean of speeds: {geometric_mean(speeds):.2f}")
    print(f"saxpy moves {streaming / 1000:.0f} GB/s, {streaming / copying:.0%} of a copy's {copying / 1000:.0f} GB/s")
    return 0 if all(verdicts) else 1


sys.exit(main())
