; A name in UTF-8 is the same name on every device. A function that is no kernel cannot be checked.
; RUN: wavesmith check %s --target gfx1100 | FileCheck %s
; RUN: wavesmith check %s --target bmg | FileCheck %s
; RUN: wavesmith run %s --kernel größe --global 1 'i32[1]' | FileCheck %s --check-prefix=VALUE
; RUN: not wavesmith check %s --target gfx1100 --kernel plain 2>&1 | FileCheck %s --check-prefix=PLAIN

; CHECK: größe: passed
; VALUE: i32[]:7{{$}}
; PLAIN: error: {{.*}}no kernel named 'plain'; the file has größe
target triple = "spirv64"

define spir_kernel void @"größe"(ptr addrspace(1) %out) {
  store i32 7, ptr addrspace(1) %out
  ret void
}

define spir_func void @plain() {
  ret void
}
