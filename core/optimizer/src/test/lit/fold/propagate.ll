; A constant that goes round a loop is found, and plain simplification needs no new instruction.
; RUN: opt -S -passes=propagate-constants,instruction-simplify %s | FileCheck %s

; CHECK: ret i32 %x
define i32 @steady(i32 %x, i1 %again) {
entry:
  br label %loop
loop:
  %one = phi i32 [ 1, %entry ], [ %square, %loop ]
  %square = mul i32 %one, %one
  br i1 %again, label %loop, label %exit
exit:
  %same = mul i32 %x, %square
  ret i32 %same
}
