; RUN: opt -S -passes=simplify-control-flow %s | FileCheck %s

; CHECK-LABEL: @cheap(
; CHECK-NOT: br
; CHECK: select i1 %c, i32 %next, i32 %x
define i32 @cheap(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %next = add i32 %x, 1
  br label %join
join:
  %result = phi i32 [ %next, %then ], [ %x, %entry ]
  ret i32 %result
}

; CHECK-LABEL: @convergent(
; CHECK: br i1 %c
define i32 @convergent(i1 %c, i32 %x) {
entry:
  br i1 %c, label %then, label %join
then:
  %first = call i32 @llvm.amdgcn.readfirstlane.i32(i32 %x)
  br label %join
join:
  %result = phi i32 [ %first, %then ], [ %x, %entry ]
  ret i32 %result
}
