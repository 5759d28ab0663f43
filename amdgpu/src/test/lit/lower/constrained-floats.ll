; A constrained operation is the plain one, unless the mode might change around it.
; RUN: not llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - 2>&1 | FileCheck %s

define float @fixed_mode(float %x) strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret float %sum
}

define float @changing_mode(float %x) strictfp {
  call void @llvm.set.rounding(i32 0)
; CHECK: constrained-floats.ll:[[@LINE+1]]:{{[0-9]+}}: error: constrained floating-point operations are not supported
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict")
  ret float %sum
}

declare float @llvm.experimental.constrained.fadd.f32(float, float, metadata, metadata)
