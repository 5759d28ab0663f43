; Loads leave a loop that does not write their bytes, and a sum in memory is kept in a register.
; RUN: opt -S -passes=hoist-loop-invariants,promote-loop-memory %s | FileCheck %s

; CHECK-LABEL: @apart(
; CHECK: %step = load i32, ptr %in
; CHECK: load i32, ptr %sum
; CHECK: loop:
; CHECK-NOT: {{load|store}}
; CHECK: exit:
; CHECK-NEXT: store i32 %new, ptr %sum
define void @apart(ptr noalias %in, ptr noalias %sum, i32 %n) {
entry:
  br label %loop
loop:
  %step = load i32, ptr %in
  %old = load i32, ptr %sum
  %new = add i32 %old, %step
  store i32 %new, ptr %sum
  %more = icmp ult i32 %new, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; CHECK-LABEL: @may_overlap(
; CHECK: loop:
; CHECK-NEXT: load i32, ptr %in
; CHECK: store
; CHECK: exit:
define void @may_overlap(ptr %in, ptr %sum, i32 %n) {
entry:
  br label %loop
loop:
  %step = load i32, ptr %in
  %old = load i32, ptr %sum
  %new = add i32 %old, %step
  store i32 %new, ptr %sum
  %more = icmp ult i32 %new, %n
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
