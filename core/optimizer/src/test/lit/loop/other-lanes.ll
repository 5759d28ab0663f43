; What reads the mask of active lanes, or the coordinates of the neighbouring ones, stays where it is.
; RUN: opt -S -passes=licm %s | FileCheck %s
target triple = "amdgcn-amd-amdpal"

; CHECK-LABEL: @shade(
; CHECK: image.sample.lz.1d
; CHECK: loop:
; CHECK: read_register
; CHECK: image.sample.1d
define amdgpu_ps float @shade(<8 x i32> inreg %image, <4 x i32> inreg %sampler, float %x, i32 %rounds) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %active = call i32 @llvm.read_register.i32(metadata !0)
  %derived = call float @llvm.amdgcn.image.sample.1d.f32.f32(i32 1, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %base = call float @llvm.amdgcn.image.sample.lz.1d.f32.f32(i32 1, float %x, <8 x i32> %image, <4 x i32> %sampler, i1 false, i32 0, i32 0)
  %next = add i32 %i, %active
  %more = icmp ult i32 %next, %rounds
  br i1 %more, label %loop, label %end
end:
  %sum = fadd float %derived, %base
  ret float %sum
}

!0 = !{!"exec_lo"}
