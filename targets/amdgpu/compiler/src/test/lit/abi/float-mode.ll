; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx900 %s -o - | FileCheck %s

; CHECK:      .amdhsa_float_denorm_mode_32 3
; CHECK-NEXT: .amdhsa_float_denorm_mode_16_64 3
; CHECK-NEXT: .amdhsa_dx10_clamp 1
; CHECK-NEXT: .amdhsa_ieee_mode 1
define amdgpu_kernel void @usual() {
  ret void
}

; CHECK:      .amdhsa_float_denorm_mode_32 0
; CHECK-NEXT: .amdhsa_float_denorm_mode_16_64 1
; CHECK-NEXT: .amdhsa_dx10_clamp 0
; CHECK-NEXT: .amdhsa_ieee_mode 0
define amdgpu_kernel void @flushing() "denormal-fp-math"="preserve-sign,ieee" "denormal-fp-math-f32"="preserve-sign" "amdgpu-ieee"="false" "amdgpu-dx10-clamp"="false" {
  ret void
}
