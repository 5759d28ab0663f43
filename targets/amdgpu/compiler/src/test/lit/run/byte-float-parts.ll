; Each byte of a dword can be read or written alone. The bytes stand for 1, 2, 4 and 8.
; RUN: wavesmith compile %s --target gfx950 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'u8[]:56,64,72,80' 'f32[2]' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1200 -o %t.hsaco && wavesmith run %t.hsaco --global 1 'u8[]:56,64,72,80' 'f32[2]' | FileCheck %s

; CHECK: u8[]:56,64,64,80
; CHECK: f32[]:4.0,8.0

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @parts(ptr addrspace(1) %bytes, ptr addrspace(1) %out) {
  %old = load i32, ptr addrspace(1) %bytes
  %second = call float @llvm.amdgcn.cvt.f32.fp8(i32 %old, i32 1)
  %new = call i32 @llvm.amdgcn.cvt.sr.fp8.f32(float %second, i32 0, i32 %old, i32 2)
  store i32 %new, ptr addrspace(1) %bytes
  %high = call <2 x float> @llvm.amdgcn.cvt.pk.f32.fp8(i32 %old, i1 true)
  store <2 x float> %high, ptr addrspace(1) %out
  ret void
}
