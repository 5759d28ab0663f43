; An alloca that follows a call stays in the entry when the call is inlined, and so keeps its fixed place on the stack.
; RUN: opt -S -passes=inline %s | FileCheck %s

define internal i32 @choose(i1 %c) {
  br i1 %c, label %yes, label %no
yes:
  ret i32 1
no:
  ret i32 2
}

; CHECK-LABEL: @caller(
; CHECK-NEXT: alloca [200 x i32]
define void @caller(i1 %c) {
  %chosen = call i32 @choose(i1 %c)
  %array = alloca [200 x i32]
  store volatile i32 %chosen, ptr %array
  ret void
}
