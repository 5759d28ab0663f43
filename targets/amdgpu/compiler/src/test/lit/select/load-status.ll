; A load that reports failure has one more register, and starts from zeros. 16-bit gradients pair up by direction.
; RUN: llc -mtriple=amdgcn -mcpu=gfx1030 -verify-machineinstrs %s -o - | FileCheck %s

; CHECK-LABEL: status:
; CHECK: v_mov_b32_e32 v[[#DATA:]], 0
; CHECK: image_load v{{\[}}[[#DATA]]:[[#DATA+1]]], {{.*}} dmask:0x1 {{.*}} tfe
; CHECK: v_mov_b32_e32 v0, v[[#DATA+1]]
define i32 @status(<8 x i32> inreg %image, i32 %x) {
  %loaded = call { float, i32 } @llvm.amdgcn.image.load.1d.sl_f32i32s.i32.v8i32(i32 1, i32 %x, <8 x i32> %image, i32 1, i32 0)
  %status = extractvalue { float, i32 } %loaded, 1
  ret i32 %status
}

; CHECK-LABEL: gradients:
; CHECK: image_sample_d_g16 v0, v[0:2],
define float @gradients(<8 x i32> inreg %image, <4 x i32> inreg %sampler, half %across, half %down, float %x) {
  %texel = call float @llvm.amdgcn.image.sample.d.1d.f32.f16.f32.v8i32.v4i32(i32 1, half %across, half %down, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  ret float %texel
}
