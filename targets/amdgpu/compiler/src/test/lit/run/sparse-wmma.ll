; Each lane keeps 1 to 8 of its row, at places 0 and 3 of every four. There the column has 1 and 4, so two lanes add up to
; 2 (16 + 4 * 20) = 192.
; DEFINE: %{link} = -filetype=obj %s -o %t.o && ld.lld-22 -shared %t.o -o %t.hsaco
; DEFINE: %{run} = wavesmith run %t.hsaco --global 32 'f16[]:1,2,3,4,5,6,7,8' 'f16[16]:1,2,3,4' u16:0xcccc 'f32[8]:0,1'
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && %{run} | FileCheck %s
; RUN: %if ld.lld-22 %{ llc-22 -mcpu=gfx1200 %{link} && %{run} | FileCheck %s %}

; CHECK: f32[]:192.0,193.0,192.0,193.0,192.0,193.0,192.0,193.0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @product(ptr addrspace(1) %a, ptr addrspace(1) %b, i16 %indices, ptr addrspace(1) %c) {
  %sparse = load <8 x half>, ptr addrspace(1) %a
  %dense = load <16 x half>, ptr addrspace(1) %b
  %addend = load <8 x float>, ptr addrspace(1) %c
  %sum = call <8 x float> @llvm.amdgcn.swmmac.f32.16x16x32.f16.v8f32.v8f16.v16f16.i16(<8 x half> %sparse, <16 x half> %dense, <8 x float> %addend, i16 %indices)
  store <8 x float> %sum, ptr addrspace(1) %c
  ret void
}
