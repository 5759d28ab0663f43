; RUN: not wavesmith compile %s --target gfx1100 -o %t.hsaco 2>&1 | FileCheck %s

target triple = "spirv64"

@text = addrspace(2) constant [3 x i8] c"hi\00"

declare spir_func i32 @printf(ptr addrspace(2), ...)

define spir_kernel void @greet() {
; CHECK: unsupported-builtin.ll:[[@LINE+1]]:3: error: the builtin 'printf' is not supported for this target
  call spir_func i32 (ptr addrspace(2), ...) @printf(ptr addrspace(2) @text)
  ret void
}
