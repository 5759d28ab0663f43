; On gfx11 a product that starts a sum takes its zeros from registers.
; RUN: llc -mcpu=gfx1100 -verify-machineinstrs %s -o - | FileCheck %s
; CHECK: v_wmma_f32_16x16x16_f16 v[{{[0-9:]+}}], {{.*}}, v[{{[0-9:]+}}]{{$}}
target triple = "amdgcn-amd-amdhsa"

define <8 x float> @f(<16 x half> %factor) {
  %sum = call <8 x float> @llvm.amdgcn.wmma.f32.16x16x16.f16(<16 x half> %factor, <16 x half> %factor, <8 x float> zeroinitializer)
  ret <8 x float> %sum
}
