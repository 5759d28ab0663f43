; A load is reused across a store that types, scopes or the distance of the addresses keep apart from it.
; RUN: opt -S -passes=number-values %s | FileCheck %s

; CHECK-LABEL: @types(
; CHECK: add i32 %first, %first
define i32 @types(ptr %p, ptr %q) {
  %first = load i32, ptr %p, !tbaa !10
  store float 0.0, ptr %q, !tbaa !11
  %second = load i32, ptr %p, !tbaa !10
  %sum = add i32 %first, %second
  ret i32 %sum
}

; CHECK-LABEL: @bytes_alias_all(
; CHECK: add i32 %first, %second
define i32 @bytes_alias_all(ptr %p, ptr %q) {
  %first = load i32, ptr %p, !tbaa !10
  store i8 0, ptr %q, !tbaa !12
  %second = load i32, ptr %p, !tbaa !10
  %sum = add i32 %first, %second
  ret i32 %sum
}

; CHECK-LABEL: @fields(
; CHECK: add i32 %first, %first
; CHECK: add i32 %sum, %third
define i32 @fields(ptr %p, ptr %q) {
  %first = load i32, ptr %p, !tbaa !13
  store i32 0, ptr %q, !tbaa !14
  %second = load i32, ptr %p, !tbaa !13
  %sum = add i32 %first, %second
  store i32 1, ptr %q, !tbaa !10
  %third = load i32, ptr %p, !tbaa !13
  %all = add i32 %sum, %third
  ret i32 %all
}

; CHECK-LABEL: @scopes(
; CHECK: add i32 %first, %first
define i32 @scopes(ptr %p, ptr %q) {
  %first = load i32, ptr %p, !alias.scope !22
  store i32 0, ptr %q, !noalias !22
  %second = load i32, ptr %p, !alias.scope !22
  %sum = add i32 %first, %second
  ret i32 %sum
}

; A scope that is declared in a loop says nothing about the stores of earlier rounds.
; CHECK-LABEL: @scope_of_one_round(
; CHECK: add i32 %first, %second
define i32 @scope_of_one_round(ptr %p, ptr %q, i1 %again) {
entry:
  %first = load i32, ptr %p
  br label %loop
loop:
  call void @llvm.experimental.noalias.scope.decl(metadata !22)
  store i32 0, ptr %q, !noalias !22
  br i1 %again, label %loop, label %exit
exit:
  %second = load i32, ptr %p, !alias.scope !22
  %sum = add i32 %first, %second
  ret i32 %sum
}

; CHECK-LABEL: @halves_of_a_tile(
; CHECK: add i32 %first, %first
; CHECK: add i32 %sum, %third
define i32 @halves_of_a_tile(ptr %tile, i64 range(i64 0, 64) %i, i64 range(i64 0, 64) %j) {
  %low = getelementptr i32, ptr %tile, i64 %i
  %other = getelementptr i32, ptr %tile, i64 %j
  %high = getelementptr i32, ptr %other, i64 64
  %overlapping = getelementptr i32, ptr %other, i64 63
  %first = load i32, ptr %low
  store i32 0, ptr %high
  %second = load i32, ptr %low
  %sum = add i32 %first, %second
  store i32 0, ptr %overlapping
  %third = load i32, ptr %low
  %all = add i32 %sum, %third
  ret i32 %all
}

!0 = !{!"root"}
!1 = !{!"char", !0, i64 0}
!2 = !{!"int", !1, i64 0}
!3 = !{!"float", !1, i64 0}
!4 = !{!"pair", !2, i64 0, !2, i64 4}
!10 = !{!2, !2, i64 0}
!11 = !{!3, !3, i64 0}
!12 = !{!1, !1, i64 0}
!13 = !{!4, !2, i64 0}
!14 = !{!4, !2, i64 4}
!20 = distinct !{!20}
!21 = distinct !{!21, !20}
!22 = !{!21}
