; Code that computes something else is caught, even where the IR allows some error.
; RUN: wavesmith compile %s --target gfx900 -o %t.right.hsaco
; RUN: wavesmith check %s --code %t.right.hsaco | FileCheck %s --check-prefix=RIGHT
; RUN: sed 's/float 1.5)/float 0x3FF8010000000000)/' %s > %t.wrong.ll
; RUN: wavesmith compile %t.wrong.ll --target gfx900 -o %t.wrong.hsaco
; RUN: not wavesmith check %s --code %t.wrong.hsaco | FileCheck %s --check-prefix=WRONG
; RUN: not wavesmith check %s --code %t.wrong.hsaco --global 2 'f32[]:1,2' | FileCheck %s --check-prefix=GIVEN
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1100 -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.llvm.hsaco && wavesmith check %s --code %t.llvm.hsaco | FileCheck %s --check-prefix=RIGHT %}

; RIGHT: square: passed
; WRONG: square: different: offset 0 of argument 1 holds
; GIVEN: square: different: offset 0 of argument 1 holds 0x40200400 {{.*}} but the IR gives 0x40200000 {{.*}} (2 of 2 words differ)

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @square(ptr addrspace(1) %buffer) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %element = getelementptr [64 x float], ptr addrspace(1) %buffer, i32 %group, i32 %id
  %x = load float, ptr addrspace(1) %element
  %y = call float @llvm.fmuladd.f32(float %x, float %x, float 1.5)
  store float %y, ptr addrspace(1) %element
  ret void
}
