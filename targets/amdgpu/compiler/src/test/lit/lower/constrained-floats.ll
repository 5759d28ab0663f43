; A constrained operation is the plain one, but it stays where it is if the mode might change around it.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s

; CHECK-LABEL: fixed_mode:
; CHECK: v_add_f32
; CHECK: v_cmp_{{lt|gt}}_f32
define amdgpu_kernel void @fixed_mode(float %x, ptr addrspace(1) %out) strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %less = call i1 @llvm.experimental.constrained.fcmps.f32(float %x, float %sum, metadata !"olt", metadata !"fpexcept.strict")
  store i1 %less, ptr addrspace(1) %out
  ret void
}

; CHECK-LABEL: changing_mode:
; CHECK: s_setreg
; CHECK: v_add_f32
; CHECK: s_setreg
; CHECK: v_add_f32
define float @changing_mode(float %x) strictfp {
  call void @llvm.set.rounding(i32 2)
  %up = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 3)
  %down = call float @llvm.experimental.constrained.fadd.f32(float %x, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %gap = call float @llvm.experimental.constrained.fsub.f32(float %up, float %down, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret float %gap
}

; CHECK-LABEL: from_integer:
; CHECK: s_setreg
; CHECK: v_cvt_f32_i32
; CHECK: s_setreg
; CHECK: v_cvt_f32_i32
define float @from_integer(i32 %x) strictfp {
  call void @llvm.set.rounding(i32 2)
  %up = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  call void @llvm.set.rounding(i32 3)
  %down = call float @llvm.experimental.constrained.sitofp.f32.i32(i32 %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %gap = call float @llvm.experimental.constrained.fsub.f32(float %up, float %down, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret float %gap
}

; The caller may have set any mode, so constants are not folded.
; CHECK-LABEL: mode_of_caller:
; CHECK: v_add_f32
define float @mode_of_caller() strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float 16777216.0, float 1.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret float %sum
}

declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
declare float @llvm.experimental.constrained.fsub.f32(float, float, metadata, metadata)
declare i1 @llvm.experimental.constrained.fcmps.f32(float, float, metadata, metadata)
