; Right behaviour: on gfx908 either do not spill, or say that the default 1024-thread work-group caps the kernel at 64 VGPRs and name the attribute that lifts it.
; RUN: wavesmith compile %s --target gfx908 -o %t.hsaco 2>&1 | FileCheck %s
; CHECK: warning: 'rotate_blocks' spills {{.*}} the default work-group of 1024 work-items caps it at 64 VGPRs; the attribute "amdgpu-flat-work-group-size"

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @rotate_blocks(ptr addrspace(1) %buf) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr [5 x <32 x float>], ptr addrspace(1) %buf, i32 %lane
  %p0 = getelementptr <32 x float>, ptr addrspace(1) %row, i32 0
  %v0 = load volatile <32 x float>, ptr addrspace(1) %p0
  %p1 = getelementptr <32 x float>, ptr addrspace(1) %row, i32 1
  %v1 = load volatile <32 x float>, ptr addrspace(1) %p1
  %p2 = getelementptr <32 x float>, ptr addrspace(1) %row, i32 2
  %v2 = load volatile <32 x float>, ptr addrspace(1) %p2
  %p3 = getelementptr <32 x float>, ptr addrspace(1) %row, i32 3
  %v3 = load volatile <32 x float>, ptr addrspace(1) %p3
  %p4 = getelementptr <32 x float>, ptr addrspace(1) %row, i32 4
  %v4 = load volatile <32 x float>, ptr addrspace(1) %p4
  store volatile <32 x float> %v0, ptr addrspace(1) %p1
  store volatile <32 x float> %v1, ptr addrspace(1) %p2
  store volatile <32 x float> %v2, ptr addrspace(1) %p3
  store volatile <32 x float> %v3, ptr addrspace(1) %p4
  store volatile <32 x float> %v4, ptr addrspace(1) %p0
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
