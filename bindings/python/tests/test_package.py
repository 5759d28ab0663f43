"""The installed wheel. scripts/test-native runs these, with EXAMPLES naming the archive's examples."""

import json
import multiprocessing
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy
import pytest

import wavesmith
from wavesmith import Launch

EXAMPLES = Path(os.environ["EXAMPLES"])
SAXPY = EXAMPLES / "saxpy.ll"
PORTABLE_SAXPY = EXAMPLES / "portable/saxpy.ll"
ENDLESS = """
define amdgpu_kernel void @spin(ptr addrspace(1) %flag) {
  br label %loop
loop:
  %seen = load volatile i32, ptr addrspace(1) %flag
  %waits = icmp eq i32 %seen, 0
  br i1 %waits, label %loop, label %done
done:
  ret void
}
"""


def saxpy(x, y):
    return Launch(y.size, [numpy.int32(y.size), numpy.float32(2), x, y])


def numbers():
    return numpy.arange(64, dtype=numpy.float32)


@pytest.mark.parametrize("target", [None, "gfx942", "gfx1100"])
def test_a_kernel_changes_its_array(target):
    x, y = numbers(), numbers()
    wavesmith.run(wavesmith.compile(SAXPY, target) if target else SAXPY, saxpy(x, y))
    assert (y == 3 * x).all()


def test_every_listed_target_is_known():
    assert {"gfx942", "spirv64", "vulkan"} <= set(wavesmith.targets())
    assert "s_endpgm" in wavesmith.compile(SAXPY.read_text(), "gfx90a", output="assembly").text


def test_an_error_has_its_place():
    with pytest.raises(wavesmith.CompileError) as caught:
        wavesmith.compile(wavesmith.File("bäd.ll", b"define void @f() {\n  ret i32 %x\n}\n"), "gfx942")
    error = caught.value.diagnostic
    assert (error.severity, error.file, error.line) == ("error", "bäd.ll", 2)
    assert str(caught.value).startswith(f"bäd.ll:2:{error.column}: error: {error.message}")


def test_a_library_is_linked():
    program = """
    declare i32 @answer()
    define amdgpu_kernel void @k(ptr addrspace(1) %out) {
      %x = call i32 @answer()
      store i32 %x, ptr addrspace(1) %out
      ret void
    }
    """
    out = numpy.zeros(1, numpy.int32)
    code = wavesmith.compile(program, "gfx942", libraries=["define i32 @answer() { ret i32 42 }"])
    wavesmith.run(code, Launch(1, [out]))
    assert out[0] == 42


def test_report_and_check():
    assert json.loads(wavesmith.report(SAXPY, "gfx942", format="json"))["version"] == 1
    assert "<html" in wavesmith.report(SAXPY, "gfx942", format="html")
    y = numbers()
    for launch in None, saxpy(numbers(), y):
        assert [(each.kernel, each.outcome) for each in wavesmith.check(SAXPY, "gfx942", launch)] == [
            ("saxpy", "passed")
        ]
    assert (y == numbers()).all()


def test_an_intel_gpu_is_run_checked_and_reported():
    x, y = numbers(), numbers()
    vectors = y.size // 4
    wavesmith.run(
        wavesmith.compile(PORTABLE_SAXPY, "bmg"), Launch(vectors, [numpy.int32(vectors), numpy.float32(2), x, y])
    )
    assert (y == 3 * x).all()
    assert [each.outcome for each in wavesmith.check(PORTABLE_SAXPY, "bmg")] == ["passed"]
    assert json.loads(wavesmith.report(PORTABLE_SAXPY, "bmg", format="json"))["functions"][0]["simd"] == 32


@pytest.mark.parametrize("target", ["gfx942", "bmg"])
def test_a_random_kernel_passes_and_leaves_nothing_to_reduce(target):
    finding = wavesmith.fuzz(target, 1)
    assert finding.outcome == "passed"
    with pytest.raises(wavesmith.CompileError, match="no fault"):
        wavesmith.reduce(PORTABLE_SAXPY, target)


def test_reducing_keeps_the_fault():
    undefined = """
    target triple = "spirv64"
    declare void @missing()
    define spir_kernel void @k(ptr addrspace(1) %out) {
      store i32 7, ptr addrspace(1) %out
      call void @missing()
      ret void
    }
    """
    finding = wavesmith.reduce(undefined, "bmg")
    assert (finding.outcome, finding.detail) == ("different", "rejected: 'missing' is not defined")
    assert "store" not in finding.source


def test_one_array_may_be_passed_twice_but_not_in_part():
    both = numbers()
    wavesmith.run(SAXPY, saxpy(both, both))
    assert (both == 3 * numbers()).all()
    with pytest.raises(ValueError, match="overlap"):
        wavesmith.run(SAXPY, saxpy(both[1:], both[:-1]))


def test_what_would_be_misread_is_refused():
    frozen = numbers()
    frozen.flags.writeable = False
    wavesmith.run(SAXPY, saxpy(frozen, numbers()))
    with pytest.raises(ValueError, match="read-only"):
        wavesmith.run(SAXPY, saxpy(numbers(), frozen))
    with pytest.raises(ValueError, match="contiguous"):
        wavesmith.run(SAXPY, saxpy(numbers(), numbers()[::2]))
    with pytest.raises(TypeError, match="numpy.int32"):
        wavesmith.run(SAXPY, Launch(64, [64, 2, numbers(), numbers()]))
    with pytest.raises(ValueError, match="0 to 3"):
        wavesmith.compile(SAXPY, "gfx942", level=4)


def test_a_fault_leaves_the_arrays_alone():
    y = numbers()
    with pytest.raises(wavesmith.RunError):
        wavesmith.run(wavesmith.compile(SAXPY, "gfx942"), saxpy(numbers()[:40].copy(), y))
    assert (y == numbers()).all()


def test_cancelling():
    cancellation = wavesmith.Cancellation()
    threading.Timer(0.05, cancellation.cancel).start()
    with pytest.raises(wavesmith.Cancelled):
        wavesmith.run(ENDLESS, Launch(1, [numpy.zeros(1, numpy.int32)]), step_limit=2**62, cancellation=cancellation)
    with pytest.raises(wavesmith.Cancelled):
        wavesmith.compile(SAXPY, "gfx942", cancellation=cancellation)


def compiled(target):
    return wavesmith.compile(PORTABLE_SAXPY, target).data


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_threads_and_forked_processes_agree():
    targets = ["gfx942", "gfx1201", "vulkan", "spirv64"] * 4
    with ThreadPoolExecutor(4) as threads, multiprocessing.get_context("fork").Pool(2) as processes:
        assert list(threads.map(compiled, targets)) == processes.map(compiled, targets) == list(map(compiled, targets))


def test_a_read_only_view_sees_what_the_kernel_stores_in_its_array():
    program = """
    define amdgpu_kernel void @k(ptr addrspace(1) %view, ptr addrspace(1) %array) {
      store i32 7, ptr addrspace(1) %array
      %seen = load i32, ptr addrspace(1) %view
      %next = getelementptr i32, ptr addrspace(1) %array, i32 1
      store i32 %seen, ptr addrspace(1) %next
      ret void
    }
    """
    array = numpy.zeros(2, numpy.int32)
    view = array.view()
    view.flags.writeable = False
    wavesmith.run(program, Launch(1, [view, array]))
    assert list(array) == [7, 7]
