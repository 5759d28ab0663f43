; gfx950 must not take the low result from a later source's high register. The emulator faults on that.
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'f32[]:1,2,3,4,5,6,0,0' | FileCheck %s
; CHECK: f32[]:4.0,8.0,9.0,14.0,9.0,14.0,10.0,14.0
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %p) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %pa = getelementptr <8 x float>, ptr addrspace(1) %p, i32 %id
  %pb = getelementptr <2 x float>, ptr addrspace(1) %pa, i32 1
  %pc = getelementptr <2 x float>, ptr addrspace(1) %pa, i32 2
  %pd = getelementptr <2 x float>, ptr addrspace(1) %pa, i32 3
  %a = load volatile <2 x float>, ptr addrspace(1) %pa
  %b = load volatile <2 x float>, ptr addrspace(1) %pb
  %c = load volatile <2 x float>, ptr addrspace(1) %pc
  %bb = shufflevector <2 x float> %b, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %cc = shufflevector <2 x float> %c, <2 x float> poison, <2 x i32> <i32 1, i32 1>
  %product = fmul <2 x float> %a, %bb
  %second = call <2 x float> @llvm.fma.v2f32(<2 x float> %a, <2 x float> %bb, <2 x float> %c)
  %third = call <2 x float> @llvm.fma.v2f32(<2 x float> %a, <2 x float> %b, <2 x float> %cc)
  %both = call <2 x float> @llvm.fma.v2f32(<2 x float> %bb, <2 x float> %a, <2 x float> %cc)
  store volatile <2 x float> %product, ptr addrspace(1) %pa
  store volatile <2 x float> %second, ptr addrspace(1) %pb
  store volatile <2 x float> %third, ptr addrspace(1) %pc
  store volatile <2 x float> %both, ptr addrspace(1) %pd
  ret void
}
