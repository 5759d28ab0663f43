; Nothing links a zebin.
; RUN: not wavesmith compile %s --target bmg -o %t.bin 2>&1 | FileCheck %s
; CHECK: error: 'missing' is not defined

target triple = "spirv64-unknown-unknown"

declare spir_func void @missing()

define spir_kernel void @k() {
  call spir_func void @missing()
  ret void
}
