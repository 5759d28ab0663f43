; Division needs denormals for its steps. A function that takes its caller's mode turns them on, and then restores that mode.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 < %s | FileCheck %s
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'f32[]:1,4' 'i32[]:1' | FileCheck %s --check-prefix=VALUE
; CHECK: s_getreg_b32 [[MODE:s[0-9]+]], hwreg(HW_REG_MODE, 4, 2)
; CHECK: s_setreg_imm32_b32 hwreg(HW_REG_MODE, 4, 2), 3
; CHECK: s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), [[MODE]]
; VALUE: argument 1 = f32[]:0.25,4
; VALUE: argument 2 = i32[]:0

define float @divide(float %a, float %b) noinline "denormal-fp-math"="dynamic,dynamic" {
  %quotient = fdiv float %a, %b
  ret float %quotient
}

define amdgpu_kernel void @flushing(ptr addrspace(1) %pair, ptr addrspace(1) %tiny) "denormal-fp-math-f32"="preserve-sign" {
  %second = getelementptr float, ptr addrspace(1) %pair, i64 1
  %a = load float, ptr addrspace(1) %pair
  %b = load float, ptr addrspace(1) %second
  %quotient = call float @divide(float %a, float %b)
  store float %quotient, ptr addrspace(1) %pair
  %denormal = load float, ptr addrspace(1) %tiny
  %flushed = fmul float %denormal, %b
  store float %flushed, ptr addrspace(1) %tiny
  ret void
}
