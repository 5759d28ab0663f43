; Neighbouring operations on singles are packed: with a shared factor, a constant, and a subtraction in one half only.
; RUN: llc -mcpu=gfx90a -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: wavesmith check %s --target gfx90a
; RUN: wavesmith check %s --target gfx942

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: lanes:
; CHECK-COUNT-2: v_pk_fma_f32
; CHECK-COUNT-2: v_pk_mul_f32 {{.*}} 0.5
; CHECK-NOT: v_mov
; CHECK: s_endpgm
define amdgpu_kernel void @lanes(ptr addrspace(1) %data, float %factor) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %element = getelementptr [64 x <4 x float>], ptr addrspace(1) %data, i32 %group, i32 %id
  %x = load <4 x float>, ptr addrspace(1) %element
  %first = insertelement <4 x float> poison, float %factor, i32 0
  %all = shufflevector <4 x float> %first, <4 x float> poison, <4 x i32> zeroinitializer
  %y = call <4 x float> @llvm.fma.v4f32(<4 x float> %x, <4 x float> %all, <4 x float> %x)
  %z = fmul <4 x float> %y, splat (float 0.5)
  store <4 x float> %z, ptr addrspace(1) %element
  ret void
}

; CHECK-LABEL: butterfly:
; CHECK: v_pk_add_f32 {{.*}} neg_hi:[0,1]
define amdgpu_kernel void @butterfly(ptr addrspace(1) %data) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %group = call i32 @llvm.amdgcn.workgroup.id.x()
  %element = getelementptr [64 x <2 x float>], ptr addrspace(1) %data, i32 %group, i32 %id
  %x = load <2 x float>, ptr addrspace(1) %element
  %a = extractelement <2 x float> %x, i32 0
  %b = extractelement <2 x float> %x, i32 1
  %sum = fadd float %a, %b
  %difference = fsub float %a, %b
  %low = insertelement <2 x float> poison, float %sum, i32 0
  %both = insertelement <2 x float> %low, float %difference, i32 1
  store <2 x float> %both, ptr addrspace(1) %element
  ret void
}
