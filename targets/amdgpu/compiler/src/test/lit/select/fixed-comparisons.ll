; Without optimization, comparisons with a fixed result reach selection, and gfx12 has no instructions for them.
; RUN: wavesmith compile %s --target gfx1200 -O0 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i32[2]' f32:1 | FileCheck %s
; CHECK: i32[]:0,1

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @fixed(ptr addrspace(1) %out, float %x) {
  %never = fcmp false float %x, 1.0
  %always = fcmp true float %x, 2.0
  %first = zext i1 %never to i32
  %second = zext i1 %always to i32
  store i32 %first, ptr addrspace(1) %out
  %next = getelementptr i32, ptr addrspace(1) %out, i32 1
  store i32 %second, ptr addrspace(1) %next
  ret void
}
