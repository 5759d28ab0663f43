; A branch that does not change leaves the loop if all lanes agree on it.
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=unswitch-loops,simplifycfg %s | FileCheck %s

; CHECK-LABEL: @uniform(
; CHECK: freeze i1 %mode
; CHECK-COUNT-2: phi i32
define amdgpu_kernel void @uniform(ptr addrspace(1) %p, i1 %mode, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %mode, label %extra, label %latch
extra:
  store volatile i32 %i, ptr addrspace(1) %p
  br label %latch
latch:
  store volatile i32 0, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @divergent(
; CHECK: phi i32
; CHECK-NEXT: br i1 %mode
; CHECK-NOT: phi
define void @divergent(ptr addrspace(1) %p, i1 %mode, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  br i1 %mode, label %extra, label %latch
extra:
  store volatile i32 %i, ptr addrspace(1) %p
  br label %latch
latch:
  store volatile i32 0, ptr addrspace(1) %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
