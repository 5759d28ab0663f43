; The estimate counts the stall for a load, which the busy cycles leave out.
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 64 'i32[64]' --cycles | FileCheck %s
; CHECK: waves: 2, instructions: {{[0-9]+}}, estimated cycles: {{7[0-9][0-9]}}, of them busy: {{[0-9][0-9]$}}

define amdgpu_kernel void @increment(ptr addrspace(1) %values) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr i32, ptr addrspace(1) %values, i32 %id
  %old = load i32, ptr addrspace(1) %place
  %new = add i32 %old, 1
  store i32 %new, ptr addrspace(1) %place
  ret void
}
