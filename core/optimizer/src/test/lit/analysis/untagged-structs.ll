; Two struct types may have one name, as C's untagged ones do, and one may hold the other.
; RUN: opt -S -passes=number-values %s | FileCheck %s

; CHECK-LABEL: @nested(
; CHECK: ret i32 %again
define i32 @nested(ptr %field, ptr %inner) {
  store i32 1, ptr %field, !tbaa !5
  store i32 2, ptr %inner, !tbaa !6
  %again = load i32, ptr %field, !tbaa !5
  ret i32 %again
}

; CHECK-LABEL: @other_field(
; CHECK: ret i32 1
define i32 @other_field(ptr %field, ptr %inner) {
  store i32 1, ptr %field, !tbaa !7
  store i32 2, ptr %inner, !tbaa !6
  %again = load i32, ptr %field, !tbaa !7
  ret i32 %again
}

!0 = !{!"Simple C/C++ TBAA"}
!1 = !{!"omnipotent char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"", !2, i64 0, !2, i64 4}
!4 = !{!"", !2, i64 0, !3, i64 4}
!5 = !{!4, !2, i64 4}
!6 = !{!3, !2, i64 0}
!7 = !{!4, !2, i64 8}
