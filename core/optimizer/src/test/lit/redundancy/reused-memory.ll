; RUN: opt -S -passes=gvn %s | FileCheck %s
; A store gives memory its type, so a store of another type before it may have hit the same bytes.

; CHECK-LABEL: @restores(
; CHECK: store float
; CHECK-NEXT: store i32 %saved
define void @restores(ptr %p, ptr %q) {
  %saved = load i32, ptr %p, !tbaa !3
  store float 1.0, ptr %q, !tbaa !4
  store i32 %saved, ptr %p, !tbaa !3
  ret void
}

; CHECK-LABEL: @stores_again(
; CHECK: store float
; CHECK-NEXT: store i32 %x
define void @stores_again(ptr %p, ptr %q, i32 %x) {
  store i32 %x, ptr %p, !tbaa !3
  store float 1.0, ptr %q, !tbaa !4
  store i32 %x, ptr %p, !tbaa !3
  ret void
}

; CHECK-LABEL: @apart(
; CHECK: store float
; CHECK-NEXT: ret void
define void @apart(ptr noalias %p, ptr %q) {
  %saved = load i32, ptr %p, !tbaa !3
  store float 1.0, ptr %q, !tbaa !4
  store i32 %saved, ptr %p, !tbaa !3
  ret void
}

!0 = !{!"root"}
!1 = !{!"int", !0, i64 0}
!2 = !{!"float", !0, i64 0}
!3 = !{!1, !1, i64 0}
!4 = !{!2, !2, i64 0}
