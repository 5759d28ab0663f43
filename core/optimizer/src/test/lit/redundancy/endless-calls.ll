; A call that touches no memory may still never return, unless it says that it will.
; RUN: opt -S -O3 %s | FileCheck %s

declare void @panic() noreturn nounwind memory(none)
declare i32 @search(i32) nounwind memory(none)
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @progresses(i32) nounwind mustprogress memory(none)

; CHECK-LABEL: @bounds_check(
; CHECK: icmp
; CHECK: call void @panic()
define void @bounds_check(ptr %p, i64 %i, i64 %n) {
  %fits = icmp ult i64 %i, %n
  br i1 %fits, label %write, label %fail
write:
  %at = getelementptr i32, ptr %p, i64 %i
  store i32 1, ptr %at
  ret void
fail:
  call void @panic()
  unreachable
}

; CHECK-LABEL: @unused(
; CHECK-NEXT: call i32 @search(
; CHECK-NEXT: ret void
define void @unused(i32 %x) {
  %a = call i32 @pure(i32 %x)
  %b = call i32 @search(i32 %x)
  %c = call i32 @progresses(i32 %x)
  ret void
}

; CHECK-LABEL: @counted_loop(
; CHECK: call i32 @search(
define void @counted_loop(i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %a = call i32 @search(i32 %i)
  %next = add nuw i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %loop, label %done
done:
  ret void
}

; The second word may not be there to read.
; CHECK-LABEL: @load_behind(
; CHECK: load i32
; CHECK: call i32 @search(
; CHECK: load i32
define i32 @load_behind(ptr %p) {
  %a = load i32, ptr %p, align 8
  %found = call i32 @search(i32 %a)
  %next = getelementptr i8, ptr %p, i64 4
  %b = load i32, ptr %next, align 4
  %sum = add i32 %found, %b
  ret i32 %sum
}
