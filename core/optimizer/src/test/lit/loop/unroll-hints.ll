; RUN: opt -S -O2 %s | FileCheck %s

; CHECK-LABEL: @forbidden(
; CHECK: phi i32
define void @forbidden(ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 2
  br i1 %more, label %body, label %exit
body:
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  br label %test, !llvm.loop !0
exit:
  ret void
}

; CHECK-LABEL: @requested(
; CHECK-NOT: phi
; CHECK: store volatile i32 199
define void @requested(ptr %p) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, 200
  br i1 %more, label %body, label %exit
body:
  store volatile i32 %i, ptr %p
  %next = add nsw i32 %i, 1
  br label %test, !llvm.loop !2
exit:
  ret void
}

!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.disable"}
!2 = distinct !{!2, !3}
!3 = !{!"llvm.loop.unroll.enable"}
