; Each lane takes the value of its mirror image, and adds the sum of all.
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,2,3,4' | FileCheck %s
; RUN: wavesmith compile %s --target gfx942 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,2,3,4' | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco && wavesmith run %t.hsaco --global 4 'f32[]:1,2,3,4' | FileCheck %s

; CHECK: f32[]:14.0,13.0,12.0,11.0{{$}}

target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @mirror(ptr addrspace(1) %data) {
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %address = getelementptr float, ptr addrspace(1) %data, i32 %lane
  %value = load float, ptr addrspace(1) %address
  %opposite = xor i32 %lane, 3
  %mirrored = call float @llvm.amdgcn.wave.shuffle.f32(float %value, i32 %opposite)
  %sum = call float @llvm.amdgcn.wave.reduce.fadd.f32(float %value, i32 0)
  %result = fadd float %mirrored, %sum
  store float %result, ptr addrspace(1) %address
  ret void
}
