; Helper lanes compute what a sample's derivatives need, but store nothing. Attributes come from LDS, where M0 points.
; RUN: llc -mcpu=gfx900 -verify-machineinstrs %s -o - | FileCheck %s
; CHECK:      s_mov_b64 [[LIVE:s\[[0-9:]+\]]], exec
; CHECK:      s_wqm_b64 exec, exec
; CHECK:      s_mov_b32 m0, s16
; CHECK:      v_interp_p1_f32_e32 {{v[0-9]+}}, v0, attr1.z
; CHECK:      s_and_saveexec_b64 [[QUADS:.*]], [[LIVE]]
; CHECK:      buffer_store_dword
; CHECK:      s_mov_b64 exec, [[QUADS]]
; CHECK:      image_sample
; CHECK:      s_mov_b64 exec, [[LIVE]]
; CHECK:      exp mrt0 {{v[0-9]+}}, off, off, off done vm
target triple = "amdgcn-amd-amdpal"

define amdgpu_ps void @main(<8 x i32> inreg %image, <4 x i32> inreg %sampler, <4 x i32> inreg %buffer, i32 inreg %primitives, <2 x float> %weights) {
  %i = extractelement <2 x float> %weights, i32 0
  %j = extractelement <2 x float> %weights, i32 1
  %half = call float @llvm.amdgcn.interp.p1(float %i, i32 2, i32 1, i32 %primitives)
  %u = call float @llvm.amdgcn.interp.p2(float %half, float %j, i32 2, i32 1, i32 %primitives)
  call void @llvm.amdgcn.raw.buffer.store.f32(float %u, <4 x i32> %buffer, i32 0, i32 0, i32 0)
  %texel = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %u, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  call void @llvm.amdgcn.exp.f32(i32 0, i32 1, float %texel, float poison, float poison, float poison, i1 true, i1 true)
  ret void
}
