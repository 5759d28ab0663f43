; A constrained operation becomes the plain one, also once it is inlined into a function that is not strictfp.
; RUN: wavesmith compile %s --target gfx1100 -o %t.hsaco
; RUN: wavesmith run %t.hsaco --global 1 'f32[1]' f32:1.5 | FileCheck %s
; RUN: opt -S -O2 %s | llc -mcpu=gfx1100 -print-after=relax-constrained-floats -o %t.s 2>&1 | FileCheck %s --check-prefix=IR
; CHECK: f32[]:3
; IR-LABEL: @k(
; IR-NEXT: fadd float %x, %x
target triple = "amdgcn-amd-amdhsa"

define internal float @twice(float %x) strictfp {
  %sum = call float @llvm.experimental.constrained.fadd.f32(float %x, float %x, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  ret float %sum
}

define amdgpu_kernel void @k(ptr addrspace(1) %p, float %x) {
  %sum = call float @twice(float %x)
  store float %sum, ptr addrspace(1) %p
  ret void
}
