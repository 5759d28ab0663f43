; RUN: opt -S -O2 %s | FileCheck %s

; Inlining and unrolling make the indices constant, which frees the array.
; CHECK-NOT: @element
; CHECK-LABEL: @third_square(
; CHECK-NEXT: entry:
; CHECK-NEXT: [[THIRD:%.+]] = add i32 %x, 2
; CHECK-NEXT: [[SQUARE:%.+]] = mul i32 [[THIRD]], [[THIRD]]
; CHECK-NEXT: ret i32 [[SQUARE]]
define internal ptr @element(ptr %array, i32 %index) {
  %address = getelementptr i32, ptr %array, i32 %index
  ret ptr %address
}

define i32 @third_square(i32 %x) {
entry:
  %squares = alloca [4 x i32]
  %counter = alloca i32
  store i32 0, ptr %counter
  br label %test
test:
  %i = load i32, ptr %counter
  %more = icmp slt i32 %i, 4
  br i1 %more, label %body, label %exit
body:
  %root = add i32 %x, %i
  %square = mul i32 %root, %root
  %slot = call ptr @element(ptr %squares, i32 %i)
  store i32 %square, ptr %slot
  %next = add i32 %i, 1
  store i32 %next, ptr %counter
  br label %test
exit:
  %third = call ptr @element(ptr %squares, i32 2)
  %result = load i32, ptr %third
  ret i32 %result
}
