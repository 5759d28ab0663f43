; RUN: llvm-link -S %s %S/Inputs/library.ll | FileCheck %s --check-prefixes=CHECK,WHOLE
; RUN: llvm-link -S -only-needed -internalize %s %S/Inputs/library.ll | FileCheck %s --check-prefixes=CHECK,NEEDED --implicit-check-not=@unused
; RUN: not llvm-link -S %s %s 2>&1 | FileCheck %s --check-prefix=TWICE

; RUN: wavesmith compile %s --link %S/Inputs/library.ll --target gfx1100 -o %t.library.hsaco
; RUN: wavesmith run %t.library.hsaco --global 1 'i32[1]' | FileCheck %s --check-prefix=RESULT
; RUN: wavesmith compile %s %S/Inputs/library.ll --target gfx900 -o %t.program.hsaco
; RUN: wavesmith run %t.program.hsaco --global 1 'i32[1]' | FileCheck %s --check-prefix=RESULT
; RUN: not wavesmith compile %s --target gfx900 -o %t.alone.hsaco 2>&1 | FileCheck %s --check-prefix=UNDEFINED

; The body of a function in bitcode is read when it is linked.
; RUN: %if opt-22 %{ opt-22 %S/Inputs/library.ll -o %t.bc && llvm-link -S -only-needed -internalize %s %t.bc | FileCheck %s --check-prefixes=CHECK,NEEDED %}

; CHECK: %point = type { i32, i32 }
; CHECK-NOT: = type
; WHOLE: @scale = linkonce_odr
; NEEDED: @scale = internal
; CHECK: define i32 @overridden() {
; CHECK-NEXT: ret i32 7
; WHOLE: define i32 @sum(%point %p)
; NEEDED: define internal i32 @sum(%point %p)
; CHECK: call i32 @step.1(i32 %y)
; WHOLE: define i32 @unused()
; TWICE: error: @overridden is defined twice; the first definition is at
; RESULT: i32[]:29
; UNDEFINED: error: 'kernel' uses 'sum', which is not defined

%point = type { i32, i32 }

declare i32 @sum(%point)

define internal i32 @step(i32 %x) {
  %next = add i32 %x, 1
  ret i32 %next
}

define i32 @overridden() {
  ret i32 7
}

define amdgpu_kernel void @kernel(ptr addrspace(1) %out) {
  %seven = call i32 @overridden()
  %eight = call i32 @step(i32 %seven)
  %p = insertvalue %point { i32 5, i32 0 }, i32 %eight, 1
  %total = call i32 @sum(%point %p)
  store i32 %total, ptr addrspace(1) %out
  ret void
}
