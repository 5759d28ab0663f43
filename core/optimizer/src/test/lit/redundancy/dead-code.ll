; Values that only feed each other go.
; RUN: opt -S -passes=eliminate-dead-code %s | FileCheck %s

; CHECK: loop:
; CHECK-NEXT: load volatile
; CHECK-NEXT: br i1
define void @cycle(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = load volatile i1, ptr %p
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
