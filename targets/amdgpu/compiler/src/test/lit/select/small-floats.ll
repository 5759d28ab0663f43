; An instruction names the part of a dword that it reads or writes where it can. Otherwise shifts move the part.
; RUN: llc -mtriple=amdgcn -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,SDWA
; RUN: llc -mtriple=amdgcn -mcpu=gfx1200 -verify-machineinstrs %s -o - | FileCheck %s --check-prefixes=CHECK,SHIFT

; CHECK-LABEL: third_byte:
; SDWA: v_cvt_f32_fp8_sdwa v0, v0 src0_sel:BYTE_2
; SHIFT: v_lshrrev_b32_e32 v0, 16, v0
; SHIFT: v_cvt_f32_fp8_e32 v0, v0
define float @third_byte(i32 %bytes) {
  %number = call float @llvm.amdgcn.cvt.f32.fp8(i32 %bytes, i32 2)
  ret float %number
}

; CHECK-LABEL: high_pair:
; CHECK: v_cvt_pk_bf8_f32 v2, v0, v1 op_sel:[0,0,1]
define i32 @high_pair(float %x, float %y, i32 %old) {
  %bytes = call i32 @llvm.amdgcn.cvt.pk.bf8.f32(float %x, float %y, i32 %old, i1 true)
  ret i32 %bytes
}

; CHECK-LABEL: second_byte:
; CHECK: v_cvt_sr_fp8_f32
; CHECK: v_bfi_b32
define i32 @second_byte(float %x, i32 %seed, i32 %old) {
  %bytes = call i32 @llvm.amdgcn.cvt.sr.fp8.f32(float %x, i32 %seed, i32 %old, i32 1)
  ret i32 %bytes
}
