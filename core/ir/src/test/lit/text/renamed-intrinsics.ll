; Intrinsics are read under their older names, and with any suffix.
; RUN: opt -S %s | FileCheck %s
; RUN: llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1100 %s -o - | FileCheck %s --check-prefix=CODE
; CHECK: call i32 @llvm.fshr.i32(
; CHECK: call <2 x i32> @llvm.vector.reverse.v2i32(
; CHECK: call i32 @llvm.ctlz.i32(i32 {{.*}}, i1 false)
define i32 @older(i32 %x, <2 x i32> %v) {
  %aligned = call i32 @llvm.amdgcn.alignbit(i32 %x, i32 1, i32 3)
  %reversed = call <2 x i32> @llvm.experimental.vector.reverse.v2i32(<2 x i32> %v)
  %zeros = call i32 @llvm.ctlz.i32(i32 %aligned)
  ret i32 %zeros
}

; The second name is the one that the vector's lanes need.
; CODE-LABEL: suffixes:
; CODE-COUNT-3: v_floor_f32
declare float @llvm.floor.float(float)
declare <2 x float> @llvm.floor.f32(<2 x float>)
define <2 x float> @suffixes(float %x, <2 x float> %v) {
  %one = call float @llvm.floor.float(float %x)
  %scaled = insertelement <2 x float> poison, float %one, i32 0
  %both = shufflevector <2 x float> %scaled, <2 x float> poison, <2 x i32> zeroinitializer
  %product = fmul <2 x float> %both, %v
  %two = call <2 x float> @llvm.floor.f32(<2 x float> %product)
  ret <2 x float> %two
}
