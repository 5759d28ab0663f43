; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes=unswitch-loops,unroll-partly %s | FileCheck %s
; Lanes that may wait for each other stay in one loop: a wave runs two loops in turn.

; CHECK-LABEL: @leaves_at_once(
; CHECK: atomicrmw
; CHECK-NOT: atomicrmw
define void @leaves_at_once(ptr addrspace(1) %p, i1 %leaves) {
entry:
  br label %loop
loop:
  %seen = atomicrmw add ptr addrspace(1) %p, i32 1 monotonic
  br i1 %leaves, label %exit, label %latch
latch:
  %waits = icmp ult i32 %seen, 64
  br i1 %waits, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @remainder(
; CHECK-COUNT-2: load volatile
; CHECK-NOT: load volatile
define void @remainder(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %seen = load volatile i32, ptr addrspace(1) %p
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
