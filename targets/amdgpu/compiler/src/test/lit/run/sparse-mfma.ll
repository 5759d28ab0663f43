; Each lane keeps 1, 2, 3, 4 of its row at the k that the second byte of indices gives: 0, 3, 5 and 6 of its eight. There the
; column has 1, 4, 6 and 7, so four lanes add up to 4 (1 + 8 + 18 + 28) = 220.
; DEFINE: %{link} = -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco
; DEFINE: %{run} = wavesmith run %t.hsaco --global 64 'f16[]:1,2,3,4' 'f16[]:1,2,3,4,5,6,7,8' u32:0x9c44 'f32[]:0,1,2,3'
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx942 %{link} && %{run} | FileCheck %s %}
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx950 %{link} && %{run} | FileCheck %s %}

; CHECK: f32[]:220.0,221.0,222.0,223.0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %a, ptr addrspace(1) %b, i32 %indices, ptr addrspace(1) %c) {
  %sparse = load <4 x half>, ptr addrspace(1) %a
  %dense = load <8 x half>, ptr addrspace(1) %b
  %addend = load <4 x float>, ptr addrspace(1) %c
  %sum = call <4 x float> @llvm.amdgcn.smfmac.f32.16x16x32.f16(<4 x half> %sparse, <8 x half> %dense, <4 x float> %addend, i32 %indices, i32 0, i32 1)
  store <4 x float> %sum, ptr addrspace(1) %c
  ret void
}
