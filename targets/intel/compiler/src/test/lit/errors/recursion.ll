; Functions share their kernel's registers, and have no stack.
; RUN: not wavesmith compile %s --target bmg -o %t.bin 2>&1 | FileCheck %s
; CHECK: error: kernel 'k' reaches a recursive call

target triple = "spirv64-unknown-unknown"

define spir_func void @f() {
  call spir_func void @f()
  ret void
}

define spir_kernel void @k() {
  call spir_func void @f()
  ret void
}
