; The instruction reads 16 bits of the exponent, and the rest must not be lost.
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 3 'f16[3]' 'i32[]:3,65536,-65535' | FileCheck %s
; RUN: wavesmith compile %s --target gfx700 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 3 'f16[3]' 'i32[]:3,65536,-65535' | FileCheck %s
; CHECK: f16[]:8.0,inf,0.0

define amdgpu_kernel void @scale(ptr addrspace(1) %out, ptr addrspace(1) %exponents) {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  %from = getelementptr i32, ptr addrspace(1) %exponents, i32 %id
  %exponent = load i32, ptr addrspace(1) %from
  %value = call half @llvm.ldexp.f16.i32(half 1.0, i32 %exponent)
  %to = getelementptr half, ptr addrspace(1) %out, i32 %id
  store half %value, ptr addrspace(1) %to
  ret void
}
