; On gfx90a an image's address is aligned like a tuple, even if it is one dword.
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx90a -verify-machineinstrs < %s | FileCheck %s
; CHECK: image_load v{{[0-9]+}}, v[{{[0-9]*[02468]}}:{{[0-9]+}}], s[
; CHECK: image_store v{{[0-9]+}}, v[{{[0-9]*[02468]}}:{{[0-9]+}}], s[
define void @odd_arguments(i32 %unused, i32 %from, i32 %skipped, i32 %to, <8 x i32> inreg %image) {
  %texel = call float @llvm.amdgcn.image.load.1d.f32.i32.v8i32(i32 1, i32 %from, <8 x i32> %image, i32 0, i32 0)
  call void @llvm.amdgcn.image.store.1d.f32.i32.v8i32(float %texel, i32 1, i32 %to, <8 x i32> %image, i32 0, i32 0)
  ret void
}
