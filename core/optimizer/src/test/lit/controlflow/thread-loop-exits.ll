; What lanes do for each other in their last round stays in the loop.
; RUN: opt -S -O2 %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @lock(
; CHECK: store atomic i32 0
; CHECK: br i1 {{.*}}label %loop
define amdgpu_kernel void @lock(ptr addrspace(1) %l, ptr addrspace(1) %p) {
entry:
  br label %loop
loop:
  %old = atomicrmw xchg ptr addrspace(1) %l, i32 1 acquire
  %got = icmp eq i32 %old, 0
  br i1 %got, label %crit, label %latch
crit:
  store i32 5, ptr addrspace(1) %p
  store atomic i32 0, ptr addrspace(1) %l release, align 4
  br label %latch
latch:
  %done = phi i1 [true, %crit], [false, %loop]
  br i1 %done, label %exit, label %loop
exit:
  ret void
}

; CHECK-LABEL: @waterfall(
; CHECK: @llvm.amdgcn.ballot
; CHECK: br i1 {{.*}}label %loop
define void @waterfall(i32 %x, ptr %p) convergent {
entry:
  br label %loop
loop:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  %same = icmp eq i32 %first, %x
  br i1 %same, label %turn, label %latch
turn:
  %peers = call i64 @llvm.amdgcn.ballot.i64(i1 true)
  store i64 %peers, ptr %p
  br label %latch
latch:
  %done = phi i1 [ true, %turn ], [ false, %loop ]
  br i1 %done, label %exit, label %loop
exit:
  ret void
}
