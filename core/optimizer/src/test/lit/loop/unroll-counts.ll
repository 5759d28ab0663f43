; A count in llvm.loop is obeyed, with no test between the copies where that is right.
; RUN: opt -S -passes=unroll-loops,unroll-partly,simplifycfg,instcombine -verify-each %s | FileCheck %s

; Of 10 rounds, 2 come first and 8 run in fours.
; CHECK-LABEL: @exact(
; CHECK-COUNT-2: store volatile
; CHECK-NEXT: br label
; CHECK-COUNT-4: store volatile
; CHECK-NOT: store
; CHECK: br i1 {{.*}} !llvm.loop
; CHECK-NOT: store
; CHECK: ret void
define void @exact(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 10
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @remainder(
; CHECK: store i32
; CHECK-NOT: br
; CHECK: store i32
; CHECK-NOT: br
; CHECK: store i32
; CHECK-NOT: br
; CHECK: store i32
; CHECK: br i1 {{.*}} !llvm.loop
; CHECK: store i32
; CHECK-NOT: store
; CHECK: ret void
define void @remainder(ptr %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

; Lanes with different counts must still meet, so there is one loop, and each copy keeps its test.
; CHECK-LABEL: @convergent(
; CHECK: call void @meet()
; CHECK: br i1
; CHECK: call void @meet()
; CHECK: br i1
; CHECK: call void @meet()
; CHECK: br i1
; CHECK: call void @meet()
; CHECK-NOT: call
; CHECK: ret void
define void @convergent(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  call void @meet()
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit, !llvm.loop !0
exit:
  ret void
}

declare void @meet() convergent

; CHECK: !{!"llvm.loop.unroll.disable"}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 4}
