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

; A step of 2 could jump over a bound at the very top.
; CHECK-LABEL: @signs(
; CHECK: add nsw i32 %i, 1
; CHECK: add i32 %j, 2
define void @signs(ptr %p, i32 %n) {
entry:
  br label %ones
ones:
  %i = phi i32 [ 0, %entry ], [ %i.next, %ones ]
  store volatile i32 %i, ptr %p
  %i.next = add i32 %i, 1
  %i.more = icmp slt i32 %i.next, %n
  br i1 %i.more, label %ones, label %twos
twos:
  %j = phi i32 [ 0, %ones ], [ %j.next, %twos ]
  store volatile i32 %j, ptr %p
  %j.next = add i32 %j, 2
  %j.more = icmp slt i32 %j.next, %n
  br i1 %j.more, label %twos, label %exit
exit:
  ret void
}
