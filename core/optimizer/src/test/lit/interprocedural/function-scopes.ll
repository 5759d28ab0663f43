; A scope without a declaration holds for one call. After inlining into a loop, it says nothing about two rounds.
; RUN: opt -S -O2 %s | FileCheck %s

; CHECK-LABEL: @f(
; CHECK: load i32, ptr %p
; CHECK: store i32 7, ptr %r
; CHECK: load i32, ptr %p
define internal i32 @g(ptr %a, ptr %b) {
  %v = load i32, ptr %a, !alias.scope !2
  store i32 7, ptr %b, !noalias !2
  ret i32 %v
}
define i32 @f(ptr %p, ptr %q, ptr %r) {
entry:
  br label %l
l:
  %i = phi i32 [0, %entry], [%i1, %l]
  %s = phi i32 [0, %entry], [%s1, %l]
  %odd = icmp eq i32 %i, 1
  %a = select i1 %odd, ptr %q, ptr %p
  %b = select i1 %odd, ptr %r, ptr %q
  %v = call i32 @g(ptr %a, ptr %b)
  %s1 = add i32 %s, %v
  %i1 = add i32 %i, 1
  %c = icmp ult i32 %i1, 3
  br i1 %c, label %l, label %x
x:
  ret i32 %s1
}
!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
