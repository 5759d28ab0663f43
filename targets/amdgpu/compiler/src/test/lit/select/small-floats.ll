; A part of a dword is shifted to where the plain instruction reads it, or from where that writes it.
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: third_byte:
; CHECK: v_lshrrev_b32_e32 v0, 16, v0
; CHECK: v_cvt_f32_fp8_e32 v0, v0
define float @third_byte(i32 %bytes) {
  %number = call float @llvm.amdgcn.cvt.f32.fp8(i32 %bytes, i32 2)
  ret float %number
}

; CHECK-LABEL: high_pair:
; CHECK: v_cvt_pk_bf8_f32 [[PAIR:v[0-9]+]], v0, v1
; CHECK: v_lshlrev_b32_e32 [[HIGH:v[0-9]+]], 16, [[PAIR]]
; CHECK: v_bfi_b32 v0, {{s[0-9]+|0xffff0000}}, [[HIGH]], v2
define i32 @high_pair(float %x, float %y, i32 %old) {
  %bytes = call i32 @llvm.amdgcn.cvt.pk.bf8.f32(float %x, float %y, i32 %old, i1 true)
  ret i32 %bytes
}
