; Accesses under one mask share a branch. A store between them keeps them apart.
; RUN: opt -S -passes=merge-guards %s | FileCheck %s

; CHECK-LABEL: @row(
; CHECK: %x = load
; CHECK-NEXT: %next = getelementptr
; CHECK-NEXT: %y = load
; CHECK: %a = phi i32
; CHECK-NEXT: %b = phi i32
; CHECK-NEXT: %twice = shl
define i32 @row(i1 %mask, ptr %p) {
entry:
  br i1 %mask, label %first, label %middle
first:
  %x = load i32, ptr %p
  br label %middle
middle:
  %a = phi i32 [ %x, %first ], [ 0, %entry ]
  %twice = shl i32 %a, 1
  %next = getelementptr i32, ptr %p, i32 9
  br i1 %mask, label %second, label %end
second:
  %y = load i32, ptr %next
  br label %end
end:
  %b = phi i32 [ %y, %second ], [ 0, %middle ]
  %sum = add i32 %twice, %b
  ret i32 %sum
}

; CHECK-LABEL: @stored(
; CHECK-COUNT-2: br i1 %mask
define void @stored(i1 %mask, ptr %p) {
entry:
  br i1 %mask, label %first, label %middle
first:
  store i32 1, ptr %p
  br label %middle
middle:
  store i32 2, ptr %p
  br i1 %mask, label %second, label %end
second:
  store i32 3, ptr %p
  br label %end
end:
  ret void
}
