; RUN: not wavesmith compile %s --target gfx1100 -o %t.hsaco 2>&1 | FileCheck %s

target triple = "spirv64"

declare spir_func target("spirv.Queue") @_Z17get_default_queuev()

define spir_kernel void @enqueue() {
; CHECK: unsupported-builtin.ll:[[@LINE+1]]:3: error: the builtin 'get_default_queue' is not supported for this target
  call spir_func target("spirv.Queue") @_Z17get_default_queuev()
  ret void
}
