; Selection drops the mask of a shift amount, so it has to apply it to an amount that turns out to be constant.
; RUN: wavesmith compile %s -O0 --target gfx900 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'i64[]:1' | FileCheck %s
; CHECK: argument 1 = i64[]:64

define amdgpu_kernel void @shift(ptr addrspace(1) %word) {
  %value = load i64, ptr addrspace(1) %word
  %amount = and i64 70, 63
  %shifted = shl i64 %value, %amount
  store i64 %shifted, ptr addrspace(1) %word
  ret void
}
