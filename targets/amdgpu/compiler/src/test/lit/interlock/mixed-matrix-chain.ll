; Only the same product continues a sum without wait states.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 %s -o - | FileCheck %s
; CHECK:      v_mfma_f32_16x16x16_f16
; CHECK-NEXT: v_mfma_f32_16x16x16_f16
; CHECK-NEXT: s_nop 4
; CHECK-NEXT: v_mfma_f32_16x16x16_bf16
define <4 x float> @chain(<4 x float> %sum, <4 x half> %h, <4 x i16> %b) {
  %one = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %h, <4 x half> %h, <4 x float> %sum, i32 0, i32 0, i32 0)
  %two = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16f16(<4 x half> %h, <4 x half> %h, <4 x float> %one, i32 0, i32 0, i32 0)
  %three = call <4 x float> @llvm.amdgcn.mfma.f32.16x16x16bf16.1k(<4 x i16> %b, <4 x i16> %b, <4 x float> %two, i32 0, i32 0, i32 0)
  ret <4 x float> %three
}
