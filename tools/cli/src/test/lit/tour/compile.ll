; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 -filetype=obj --output-dir=%t %s %S/../../../../../../examples/saxpy.ll
; RUN: wavesmith compile %S/../../../../../../examples/saxpy.ll --target gfx1100 -o %t/saxpy.hsaco
; RUN: wavesmith run %t/saxpy.hsaco --global 4 i32:3 f32:2 'f32[]:1,2,3,4' 'f32[]:10,20,30,40' | FileCheck %s --check-prefix=SAXPY
; SAXPY: 12{{.*}}24{{.*}}36{{.*}}40

; CHECK-LABEL: reverse:
; CHECK: s_barrier
; CHECK: s_endpgm

@tile = addrspace(3) global [64 x float] poison

define amdgpu_kernel void @reverse(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %slot = getelementptr float, ptr addrspace(1) %data, i32 %lane
  %mine = load float, ptr addrspace(1) %slot
  %to = getelementptr float, ptr addrspace(3) @tile, i32 %lane
  store float %mine, ptr addrspace(3) %to
  fence syncscope("workgroup") release
  call void @llvm.amdgcn.s.barrier()
  fence syncscope("workgroup") acquire
  %other = sub i32 63, %lane
  %from = getelementptr float, ptr addrspace(3) @tile, i32 %other
  %theirs = load float, ptr addrspace(3) %from
  store float %theirs, ptr addrspace(1) %slot
  ret void
}
