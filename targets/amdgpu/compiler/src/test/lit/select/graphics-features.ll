; RUN: not llc -mtriple=amdgcn-amd-amdpal -mcpu=gfx1030 %s -o - 2>&1 | FileCheck %s

declare void @llvm.amdgcn.exp.f32(i32, i32, float, float, float, float, i1, i1)

define amdgpu_ps void @grey(float %x) {
; CHECK: graphics-features.ll:[[@LINE+1]]:3: error: in function 'grey': llvm.amdgcn.exp.f32 needs exports, a graphics feature that is not supported
  call void @llvm.amdgcn.exp.f32(i32 0, i32 15, float %x, float %x, float %x, float %x, i1 true, i1 true)
  ret void
}
