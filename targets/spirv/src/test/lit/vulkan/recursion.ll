; RUN: not wavesmith compile %s --target vulkan -o %t.spv 2>&1 | FileCheck %s
target triple = "spirv64-unknown-unknown"

define spir_func void @forever() {
  call spir_func void @forever()
  ret void
}

define spir_kernel void @start() {
; CHECK: recursion.ll:[[#@LINE+1]]:3: error: 'forever' is recursive
  call spir_func void @forever()
  ret void
}
