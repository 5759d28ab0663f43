; The extrema that keep a NaN, as in a reduction of PyTorch's, are one instruction for up to three floats.
; RUN: llc -mcpu=gfx950 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,THREE --implicit-check-not=v_cmp
; RUN: llc -mcpu=gfx1200 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,TWO --implicit-check-not=v_cmp
; RUN: wavesmith check %s --target gfx950
; CHECK: v_maximum3_f32
; THREE: v_minimum3_f32
; TWO: v_minimum_f32
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr <4 x float>, ptr addrspace(1) %data, i32 %lane
  %all = load <4 x float>, ptr addrspace(1) %place
  %a = extractelement <4 x float> %all, i32 0
  %b = extractelement <4 x float> %all, i32 1
  %c = extractelement <4 x float> %all, i32 2
  %d = extractelement <4 x float> %all, i32 3
  %ab = call float @llvm.maximum.f32(float %a, float %b)
  %abc = call float @llvm.maximum.f32(float %ab, float %c)
  %least = call float @llvm.minimum.f32(float %abc, float %d)
  store float %least, ptr addrspace(1) %place
  ret void
}
