"""From a Triton kernel in Python to its results on the emulator."""

import numpy
import pytest
import triton
import triton.language as tl
from triton.backends.amd import compiler as amd
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language.extra import libdevice

import wavesmith.triton

TARGETS = [GPUTarget("hip", "gfx942", 64), GPUTarget("hip", "gfx1100", 32)]
RANDOM = numpy.random.default_rng(1)


@pytest.fixture(autouse=True)
def without_llvm(monkeypatch, tmp_path):
    monkeypatch.setenv("TRITON_CACHE_DIR", str(tmp_path))
    for step in "link_extern_libs", "optimize_module", "translate_to_asm":
        monkeypatch.delattr(amd.llvm, step)
    for step in "assemble_amdgcn", "link_hsaco":
        monkeypatch.delattr(amd.amd, step)
    wavesmith.triton.install()


def build(function, target, signature, **constants):
    source = ASTSource(function, signature | dict.fromkeys(constants, "constexpr"), constants)
    return triton.compile(source, target=target)


@triton.jit
def softmax_of_tanh(x, y, columns, BLOCK: tl.constexpr):
    at = tl.program_id(0) * columns + tl.arange(0, BLOCK)
    inside = tl.arange(0, BLOCK) < columns
    row = tl.where(inside, libdevice.tanh(tl.load(x + at, mask=inside)), -float("inf"))
    powers = tl.exp(row - tl.max(row, axis=0))
    tl.store(y + at, powers / tl.sum(powers, axis=0), mask=inside)


@triton.jit
def matmul(a, b, c, n, k, TILE: tl.constexpr):
    rows = tl.program_id(0) * TILE + tl.arange(0, TILE)[:, None]
    columns = tl.program_id(1) * TILE + tl.arange(0, TILE)[None, :]
    total = tl.zeros((TILE, TILE), tl.float32)
    for start in range(0, k, TILE):
        inner = start + tl.arange(0, TILE)
        total = tl.dot(tl.load(a + rows * k + inner[None, :]), tl.load(b + inner[:, None] * n + columns), total)
    tl.store(c + rows * n + columns, total)


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.arch)
def test_a_reduction_that_calls_the_device_library(target):
    x = RANDOM.standard_normal((3, 500), numpy.float32)
    y = numpy.zeros_like(x)
    kernel = build(softmax_of_tanh, target, {"x": "*fp32", "y": "*fp32", "columns": "i32"}, BLOCK=512)
    wavesmith.triton.emulate(kernel, [3], x, y, 500)
    powers = numpy.exp(numpy.tanh(x))
    numpy.testing.assert_allclose(y, powers / powers.sum(axis=1, keepdims=True), rtol=1e-5)


@pytest.mark.parametrize("target", TARGETS, ids=lambda target: target.arch)
def test_a_matrix_product(target):
    a = RANDOM.integers(-4, 5, (64, 96)).astype(numpy.float16)
    b = RANDOM.integers(-4, 5, (96, 64)).astype(numpy.float16)
    c = numpy.zeros((64, 64), numpy.float32)
    kernel = build(matmul, target, {"a": "*fp16", "b": "*fp16", "c": "*fp32", "n": "i32", "k": "i32"}, TILE=32)
    assert "v_mfma" in kernel.asm["amdgcn"] or "v_wmma" in kernel.asm["amdgcn"]
    wavesmith.triton.emulate(kernel, [2, 2], a, b, c, 64, 96)
    numpy.testing.assert_array_equal(c, a.astype(numpy.float32) @ b.astype(numpy.float32))


def test_llvm_does_not_find_our_kernel_in_the_cache():
    signature = {"x": "*fp32", "y": "*fp32", "columns": "i32"}
    build(softmax_of_tanh, TARGETS[0], signature, BLOCK=64)
    wavesmith.triton.uninstall()
    with pytest.raises(AttributeError, match="link_extern_libs"):
        build(softmax_of_tanh, TARGETS[0], signature, BLOCK=64)


@triton.jit
def scale(x, factor):
    tl.store(x, tl.load(x) * factor)


def test_the_signature_says_how_an_argument_is_read():
    kernel = build(scale, TARGETS[0], {"factor": "fp32", "x": "*fp32"})
    x = numpy.ones(1, numpy.float32)
    wavesmith.triton.emulate(kernel, [1], x, numpy.int32(3))
    assert x[0] == 3
    for wrong in numpy.ones(1), 1:
        with pytest.raises(TypeError, match="x is"):
            wavesmith.triton.emulate(kernel, [1], wrong, 3)
