; A constant that needs an SGPR is made once, before the loop and the branches that read it.
; RUN: llc -mcpu=gfx942 -verify-machineinstrs %s -o - | FileCheck %s --implicit-check-not=0x42f60000
; RUN: wavesmith check %s --target gfx942
; CHECK: s_mov_b32 [[FACTOR:s[0-9]+]], 0x42f60000
; CHECK: .LBB0_{{[0-9]+}}:
; CHECK: v_mul_f32_e64 {{.*}}[[FACTOR]]
; CHECK: v_add_f32_e64 {{.*}}[[FACTOR]]
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @k(ptr addrspace(1) %data) {
entry:
  %lane = call i32 @llvm.amdgcn.workitem.id.x()
  %place = getelementptr float, ptr addrspace(1) %data, i32 %lane
  br label %loop
loop:
  %round = phi i32 [ 0, %entry ], [ %next, %latch ]
  %x = load volatile float, ptr addrspace(1) %place
  %size = call float @llvm.fabs.f32(float %x)
  %isEarly = icmp ult i32 %round, %lane
  br i1 %isEarly, label %scale, label %middle
scale:
  %scaled = fmul float %size, 123.0
  store volatile float %scaled, ptr addrspace(1) %place
  br label %middle
middle:
  %isOwn = icmp eq i32 %round, %lane
  br i1 %isOwn, label %shift, label %latch
shift:
  %shifted = fadd float %size, 123.0
  store volatile float %shifted, ptr addrspace(1) %place
  br label %latch
latch:
  %next = add i32 %round, 1
  %isDone = icmp eq i32 %next, 3
  br i1 %isDone, label %exit, label %loop
exit:
  ret void
}
