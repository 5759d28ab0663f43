; RUN: opt -S -passes=rebase-sums %s | FileCheck %s
; A sum is poison if a term is, even one that cancels or is shifted out. Nothing that lacks the term may come from it.

; CHECK-LABEL: @cancelled(
; CHECK: %clean = add i32 %x, %y
; CHECK: ret i32 %clean
define i32 @cancelled(i32 %x, i32 %y, i32 %maybe) {
  %a = add i32 %x, %maybe
  %b = sub i32 %y, %maybe
  %tainted = add i32 %a, %b
  %clean = add i32 %x, %y
  ret i32 %clean
}

; CHECK-LABEL: @shifted_out(
; CHECK: %clean = add i32 %d, %y
; CHECK: ret i32 %clean
define i32 @shifted_out(i32 %x, i32 %y, i32 %maybe) {
  %a = shl i32 %maybe, 16
  %b = add i32 %a, %x
  %c = shl i32 %b, 16
  %tainted = add i32 %c, %y
  %d = shl i32 %x, 16
  %clean = add i32 %d, %y
  ret i32 %clean
}
