; RUN: not wavesmith compile %s --target gfx1100 -o %t.hsaco 2>&1 | FileCheck %s

target triple = "spirv64"

declare spir_func float @_Z3sinf(i32)

define spir_kernel void @wave(ptr addrspace(1) %out) {
; CHECK: misdeclared-builtin.ll:[[@LINE+1]]:3: error: the arguments or the result of this call do not fit the builtin 'sin'
  %y = call spir_func float @_Z3sinf(i32 1)
  store float %y, ptr addrspace(1) %out
  ret void
}
