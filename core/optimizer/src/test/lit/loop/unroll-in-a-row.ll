; A loop whose start and bound come from another is counted with what the last round of that one left.
; RUN: opt -S -passes=unroll-partly %s | FileCheck %s

; CHECK-DAG: [[START:%i1.lcssa]] = phi i32
; CHECK-DAG: [[BOUND:%v.lcssa]] = phi i32
; CHECK: [[FIRST:%[0-9]+]] = add i32 [[START]], 1
; CHECK: sub i32 [[BOUND]], [[FIRST]]
define void @f(ptr %p, i32 %n) {
entry:
  br label %a
a:
  %i = phi i32 [0, %entry], [%i1, %a]
  %v = load i32, ptr %p
  %i1 = add i32 %i, 1
  %c = icmp ult i32 %i1, %n
  br i1 %c, label %a, label %mid, !llvm.loop !0
mid:
  br label %b
b:
  %j = phi i32 [%i1, %mid], [%j1, %b]
  store i32 %j, ptr %p
  %j1 = add i32 %j, 1
  %d = icmp ult i32 %j1, %v
  br i1 %d, label %b, label %exit, !llvm.loop !2
exit:
  ret void
}
!0 = distinct !{!0, !1}
!1 = !{!"llvm.loop.unroll.count", i32 2}
!2 = distinct !{!2, !1}
