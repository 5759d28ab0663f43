; Values that differ by a constant are computed from one another.
; RUN: opt -S -passes=rebase-sums,dce %s | FileCheck %s

; CHECK-LABEL: @addresses(
; CHECK: [[NEXT:%.+]] = getelementptr i8, ptr %first, i64 72
; CHECK-NEXT: store i32 1, ptr [[NEXT]]
define void @addresses(ptr %p, i32 %row, i32 %column) {
  %a = mul nsw i32 %row, 9
  %b = add nsw i32 %a, %column
  %first = getelementptr i32, ptr %p, i32 %b
  store i32 0, ptr %first
  %below = add nsw i32 %row, 2
  %c = mul nsw i32 %below, 9
  %d = add nsw i32 %column, %c
  %second = getelementptr i32, ptr %p, i32 %d
  store i32 1, ptr %second
  ret void
}

; An index that may wrap before it is widened is no constant distance from another.
; CHECK-LABEL: @may_wrap(
; CHECK: %second = getelementptr i32, ptr %p, i32 %next
define void @may_wrap(ptr %p, i32 %i) {
  %first = getelementptr i32, ptr %p, i32 %i
  store i32 0, ptr %first
  %next = add i32 %i, 1
  %second = getelementptr i32, ptr %p, i32 %next
  store i32 1, ptr %second
  ret void
}

; CHECK-LABEL: @products(
; CHECK: [[STEP:%.+]] = mul i32 %stride, 4
; CHECK-NEXT: add i32 %first, [[STEP]]
define i32 @products(i32 %row, i32 %stride) {
  %first = mul i32 %row, %stride
  %below = add i32 %row, 4
  %second = mul i32 %below, %stride
  %both = xor i32 %first, %second
  ret i32 %both
}
