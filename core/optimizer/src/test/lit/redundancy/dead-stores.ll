; A store goes if every path overwrites its bytes before anything can see them.
; RUN: opt -S -passes=eliminate-dead-stores %s | FileCheck %s

; CHECK-LABEL: @both_sides(
; CHECK-NOT: store i32 1
; CHECK: store i32 2
define void @both_sides(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %left, label %right
left:
  store i32 2, ptr %p
  ret void
right:
  store i64 3, ptr %p
  ret void
}

; CHECK-LABEL: @one_side(
; CHECK-NEXT: store i32 1
define void @one_side(ptr %p, i1 %c) {
  store i32 1, ptr %p
  br i1 %c, label %left, label %right
left:
  store i32 2, ptr %p
  ret void
right:
  store i16 3, ptr %p
  ret void
}

; CHECK-LABEL: @released(
; CHECK-NEXT: store i32 1
define void @released(ptr %p) {
  store i32 1, ptr %p
  fence release
  store i32 2, ptr %p
  ret void
}

; CHECK-LABEL: @stack(
; CHECK: store i32 1
; CHECK-NOT: store
define i32 @stack(i32 %i) {
  %array = alloca [64 x i32]
  %cell = getelementptr i32, ptr %array, i32 %i
  store i32 1, ptr %cell
  %value = load i32, ptr %array
  store i32 2, ptr %cell
  ret i32 %value
}
