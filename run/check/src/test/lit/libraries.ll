; check and report take libraries as compile does.
; RUN: echo 'target triple = "amdgcn-amd-amdhsa" define i32 @seven() { ret i32 7 }' > %t.library.ll
; RUN: wavesmith check %s --link %t.library.ll --target gfx1100 | FileCheck %s
; RUN: wavesmith compile %s --link %t.library.ll --target gfx1100 -o %t.hsaco
; RUN: wavesmith check %s --link %t.library.ll --code %t.hsaco | FileCheck %s
; RUN: wavesmith report %s --link %t.library.ll --target gfx1100 | FileCheck %s --check-prefix=REPORT

; CHECK: fill: passed
; REPORT: fill {{.*}} 16/16
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fill(ptr addrspace(1) %out) {
  %value = call i32 @seven()
  store i32 %value, ptr addrspace(1) %out
  ret void
}

declare i32 @seven()
