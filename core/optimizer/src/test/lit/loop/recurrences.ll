; Counters that run together become one, one that is only shifted counts in bytes, and an idle loop goes.
; RUN: opt -S -passes=simplify-recurrences,dce %s | FileCheck %s

; CHECK-LABEL: @counters(
; CHECK: shl i32 %y, 2
; CHECK: loop:
; CHECK-COUNT-2: phi i32
; CHECK-NOT: phi
; CHECK: add i32 %a, 8
; CHECK-NOT: shl
; CHECK: br i1
define void @counters(ptr %p, i32 %x, i32 %y, i32 %n) {
entry:
  %later = add i32 %x, 8
  br label %loop
loop:
  %a = phi i32 [ %x, %entry ], [ %a.next, %loop ]
  %b = phi i32 [ %later, %entry ], [ %b.next, %loop ]
  %c = phi i32 [ %y, %entry ], [ %c.next, %loop ]
  %bytes = shl i32 %c, 2
  store volatile i32 %b, ptr %p
  store volatile i32 %bytes, ptr %p
  %a.next = add i32 %a, 16
  %b.next = add i32 %b, 16
  %c.next = add i32 %c, 3
  %more = icmp ult i32 %a.next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @idle(
; CHECK-NOT: phi
; CHECK: ret void
define void @idle(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
