; What noalias promises survives inlining, for each call apart; a kernel's pointer that is only read is marked so.
; RUN: opt -S -passes=inline,infer-read-only-arguments,remove-dead-globals,number-values %s | FileCheck %s

; CHECK-NOT: @unused
@unused = internal global i32 0

; CHECK-NOT: @twice
define internal i32 @twice(ptr noalias %in, ptr %out) {
  %first = load i32, ptr %in
  store i32 0, ptr %out
  %second = load i32, ptr %in
  %sum = add i32 %first, %second
  ret i32 %sum
}

; CHECK-LABEL: @caller(
; CHECK: [[P:%.+]] = load i32, ptr %p
; CHECK: add i32 [[P]], [[P]]
; CHECK: store i32 0, ptr %p
; CHECK: add i32 0, 0
define i32 @caller(ptr %p, ptr %q, ptr %r) {
  %a = call i32 @twice(ptr %p, ptr %q)
  %b = call i32 @twice(ptr %r, ptr %p)
  %c = call i32 @twice(ptr %p, ptr %q)
  ret i32 %c
}

; CHECK: @kernel(ptr noalias readonly %in, ptr noalias %out)
define amdgpu_kernel void @kernel(ptr noalias %in, ptr noalias %out) {
  %x = load i32, ptr %in
  store i32 %x, ptr %out
  ret void
}
