; Work-items that race show nothing together, so one of them runs alone.
; RUN: not wavesmith check %s --target gfx1100 | FileCheck %s
; RUN: sed 's/store i32 %%value/store i32 9/' %s > %t.wrong.ll
; RUN: wavesmith compile %t.wrong.ll --target gfx1100 -o %t.wrong.hsaco
; RUN: not wavesmith check %s --code %t.wrong.hsaco | FileCheck %s --check-prefix=WRONG

; CHECK: last: inconclusive: {{.*}} a data race {{.*}}; for one work-item alone, 1 words agree
; WRONG: last: different: offset 0 of argument 2 holds 0x00000009

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @last(ptr addrspace(1) %in, ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %element = getelementptr i32, ptr addrspace(1) %in, i32 %id
  %value = load i32, ptr addrspace(1) %element
  store i32 %value, ptr addrspace(1) %out
  ret void
}
