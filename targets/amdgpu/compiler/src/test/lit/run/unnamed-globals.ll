; Globals without names stay apart.
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 2 'i32[2]' | FileCheck %s
; CHECK: i32[]:11,22

@0 = private addrspace(4) constant [2 x i32] [i32 1, i32 2]
@1 = private addrspace(4) constant [2 x i32] [i32 10, i32 20]

define amdgpu_kernel void @sum(ptr addrspace(1) %out) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %first = getelementptr i32, ptr addrspace(4) @0, i32 %id
  %second = getelementptr i32, ptr addrspace(4) @1, i32 %id
  %a = load i32, ptr addrspace(4) %first
  %b = load i32, ptr addrspace(4) %second
  %sum = add i32 %a, %b
  %place = getelementptr i32, ptr addrspace(1) %out, i32 %id
  store i32 %sum, ptr addrspace(1) %place
  ret void
}
