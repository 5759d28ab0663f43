; A loop that tests at the top gets a copy of the test in front, and then tests at the bottom.
; RUN: opt -S -passes=rotate-loops,simplifycfg %s | FileCheck %s

; CHECK: icmp slt i32 0, %n
; CHECK: store volatile
; CHECK: [[MORE:%.+]] = icmp slt i32 %next, %n
; CHECK-NEXT: br i1 [[MORE]], label %body, label %exit
define void @count(ptr %p, i32 %n) {
entry:
  br label %test
test:
  %i = phi i32 [ 0, %entry ], [ %next, %body ]
  %more = icmp slt i32 %i, %n
  br i1 %more, label %body, label %exit
body:
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  br label %test
exit:
  ret void
}
