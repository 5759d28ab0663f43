; Each lane multiplies its neighbour's signed bytes by 1, 2, 3 and 4, and adds 100.
; RUN: wavesmith compile %s --target gfx906  -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i32[]:33489411,2139062400' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1030  -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i32[]:33489411,2139062400' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100  -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i32[]:33489411,2139062400' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200  -o %t.hsaco && wavesmith run %t.hsaco --global 2 'i32[]:33489411,2139062400' | FileCheck %s
; RUN: not wavesmith compile %s --target gfx700 -o %t.hsaco 2>&1 | FileCheck %s --check-prefix=MISSING

; CHECK: i32[]:605,108{{$}}
; MISSING: error: {{.*}} llvm.amdgcn.mov.dpp.i32 needs DPP, which gfx700 lacks; these have it: gfx801

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @dot(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr i32, ptr addrspace(1) %data, i32 %lane
  %own = load i32, ptr addrspace(1) %address
  %bytes = call i32 @llvm.amdgcn.mov.dpp.i32(i32 %own, i32 177, i32 15, i32 15, i1 true)
  %sum = call i32 @llvm.amdgcn.sdot4(i32 %bytes, i32 67305985, i32 100, i1 false)
  store i32 %sum, ptr addrspace(1) %address
  ret void
}
