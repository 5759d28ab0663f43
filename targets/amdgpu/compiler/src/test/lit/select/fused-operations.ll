; Two operations become one instruction where the GPU has it and the sources fit the constant bus.
; RUN: llc -mcpu=gfx700 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX7
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX9
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,GFX11
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: two_uniform_terms:
; GFX7: s_add_i32
; GFX7-NEXT: v_add_i32_e32
; GFX9: s_add_i32
; GFX9-NEXT: v_add_u32_e32
; GFX11: v_add3_u32 v0, s0, s1, v0
define i32 @two_uniform_terms(i32 inreg %a, i32 inreg %b, i32 %x) {
  %inner = add i32 %b, %x
  %sum = add i32 %a, %inner
  ret i32 %sum
}

; CHECK-LABEL: short_factors:
; CHECK: v_mad_u32_u24
define i32 @short_factors(i32 %a, i32 %b, i32 %c) {
  %left = lshr i32 %a, 12
  %right = lshr i32 %b, 20
  %product = mul i32 %left, %right
  %sum = add i32 %product, %c
  ret i32 %sum
}

; CHECK-LABEL: bit_field:
; CHECK: v_bfe_u32 v0, v0, 5, 7
define i32 @bit_field(i32 %word) {
  %shifted = lshr i32 %word, 5
  %field = and i32 %shifted, 127
  ret i32 %field
}

; CHECK-LABEL: modifiers:
; CHECK: v_mul_f32_e64 v0, -|v0|, v1 clamp
define float @modifiers(float %a, float %b) {
  %size = call float @llvm.fabs.f32(float %a)
  %negative = fneg float %size
  %product = fmul float %negative, %b
  %clamped = call float @llvm.amdgcn.fmed3.f32(float %product, float 0.0, float 1.0)
  ret float %clamped
}

; CHECK-LABEL: not_contracted:
; CHECK: v_mul_f32
; CHECK: v_add_f32
define float @not_contracted(float %a, float %b, float %c) {
  %product = fmul float %a, %b
  %sum = fadd contract float %product, %c
  ret float %sum
}

; CHECK-LABEL: literal_in_long_form:
; GFX9: s_movk_i32 [[K:s[0-9]+]], 0x3039
; GFX9-NEXT: v_mul_lo_u32 v0, v0, [[K]]
; GFX11: v_mul_lo_u32 v0, v0, 0x3039
define i32 @literal_in_long_form(i32 %x) {
  %product = mul i32 %x, 12345
  ret i32 %product
}

; CHECK-LABEL: extended_factors:
; CHECK-NOT: v_bfe
; CHECK: v_mul_i32_i24_e32 v0, v0, v1
define i32 @extended_factors(i32 %a, i32 %b) {
  %a.high = shl i32 %a, 8
  %b.high = shl i32 %b, 8
  %left = ashr i32 %a.high, 8
  %right = ashr i32 %b.high, 8
  %product = mul i32 %left, %right
  ret i32 %product
}

; CHECK-LABEL: unused_channels:
; CHECK: image_load v[{{.*}}] dmask:0x5
define float @unused_channels(<8 x i32> inreg %image, i32 %x) {
  %texel = call <3 x float> @llvm.amdgcn.image.load.1d.v3f32.i32(i32 13, i32 %x, <8 x i32> %image, i32 0, i32 0)
  %blue = extractelement <3 x float> %texel, i32 1
  ret float %blue
}
