; gfx942's 8-bit floats have a bias one higher than the Open Compute Project's, which gfx950 and gfx12 use.
; 1.1875 is a tie that goes to 1.25, 0.3 becomes 0.3125, and 1.0625 rounds up only if the noise is at least a half.
; DEFINE: %{link} = -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco
; DEFINE: %{run} = wavesmith run %t.hsaco --global 1 'f32[]:1.1875,-0.3,1.0625,1000' 'u8[16]:9' 'f32[5]'
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && %{run} | FileCheck %s --check-prefixes=CHECK,FNUZ
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx942 %{link} && %{run} | FileCheck %s --check-prefixes=CHECK,FNUZ %}
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco && %{run} | FileCheck %s --check-prefixes=CHECK,OCP
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx950 %{link} && %{run} | FileCheck %s --check-prefixes=CHECK,OCP %}
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && %{run} | FileCheck %s --check-prefixes=CHECK,OCP
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1200 %{link} && %{run} | FileCheck %s --check-prefixes=CHECK,OCP %}

; FNUZ: u8[]:66,178,65,185,64,9,9,9,65,9,9,9,9,9,128,64
; OCP:  u8[]:58,170,61,181,56,9,9,9,57,9,9,9,9,9,127,56
; CHECK: f32[]:1.25,-0.3125,1.25,1.25,-0.3125

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @convert(ptr addrspace(1) %in, ptr addrspace(1) %bytes, ptr addrspace(1) %out) {
  %numbers = load <4 x float>, ptr addrspace(1) %in
  %tie = extractelement <4 x float> %numbers, i32 0
  %small = extractelement <4 x float> %numbers, i32 1
  %between = extractelement <4 x float> %numbers, i32 2
  %large = extractelement <4 x float> %numbers, i32 3
  %old = load i32, ptr addrspace(1) %bytes
  %low = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %tie, float %small, i32 %old, i1 false)
  %both = call i32 @llvm.amdgcn.cvt.pk.bf8.f32(float %tie, float %small, i32 %low, i1 true)
  %down = call i32 @llvm.amdgcn.cvt.sr.fp8.f32(float %between, i32 2147483647, i32 %old, i32 0)
  %up = call i32 @llvm.amdgcn.cvt.sr.fp8.f32(float %between, i32 -2147483648, i32 %old, i32 0)
  %overflow = call i32 @llvm.amdgcn.cvt.pk.fp8.f32(float %large, float 1.0, i32 %old, i1 true)
  %w0 = insertelement <4 x i32> poison, i32 %both, i32 0
  %w1 = insertelement <4 x i32> %w0, i32 %down, i32 1
  %w2 = insertelement <4 x i32> %w1, i32 %up, i32 2
  %words = insertelement <4 x i32> %w2, i32 %overflow, i32 3
  store <4 x i32> %words, ptr addrspace(1) %bytes

  %pair = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %both, i1 false)
  store <2 x float> %pair, ptr addrspace(1) %out
  %one = call float @llvm.amdgcn.cvt.f32.fp8(i32 %both, i32 0)
  %third = getelementptr float, ptr addrspace(1) %out, i32 2
  store float %one, ptr addrspace(1) %third
  %high = lshr i32 %both, 16
  %other = call <2 x float> @llvm.amdgcn.cvt.pk.f32.bf8(i32 %high, i1 false)
  %fourth = getelementptr float, ptr addrspace(1) %out, i32 3
  store <2 x float> %other, ptr addrspace(1) %fourth, align 4
  ret void
}
