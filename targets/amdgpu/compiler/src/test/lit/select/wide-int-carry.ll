; Right behaviour: for a lane's words {0xffffffff, 1, 0, 0} the carry stored in word 1 is 0: a wrap in the plain add must not leak into the carry chain.
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:-1,1,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx900 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:-1,1,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1030 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:-1,1,0,0' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'i32[]:-1,1,0,0' | FileCheck %s
; CHECK: i32[]:0,0,0,0{{$}}
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @limb_step(ptr addrspace(1) %rows) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %row = getelementptr <4 x i32>, ptr addrspace(1) %rows, i32 %lane
  %w = load <4 x i32>, ptr addrspace(1) %row
  %cross0 = extractelement <4 x i32> %w, i32 0
  %cross1 = extractelement <4 x i32> %w, i32 1
  %low0 = extractelement <4 x i32> %w, i32 2
  %low1 = extractelement <4 x i32> %w, i32 3
  %cross = add i32 %cross0, %cross1
  %low = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %low0, i32 %low1)
  %in = extractvalue { i32, i1 } %low, 1
  %in32 = zext i1 %in to i32
  %high = call { i32, i1 } @llvm.uadd.with.overflow.i32(i32 %cross, i32 %in32)
  %limb = extractvalue { i32, i1 } %high, 0
  %out = extractvalue { i32, i1 } %high, 1
  %out32 = zext i1 %out to i32
  %r0 = insertelement <2 x i32> poison, i32 %limb, i32 0
  %r1 = insertelement <2 x i32> %r0, i32 %out32, i32 1
  store <2 x i32> %r1, ptr addrspace(1) %row
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare { i32, i1 } @llvm.uadd.with.overflow.i32(i32, i32)
