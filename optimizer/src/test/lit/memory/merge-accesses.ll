; RUN: opt -S -passes=merge-memory-accesses %s | FileCheck %s

; CHECK-LABEL: @adjacent(
; CHECK: load <2 x float>, ptr %in, align 8
; CHECK: load float, ptr %in.12
; CHECK: store <2 x float> {{.*}}, ptr %out
; CHECK-NOT: store
define float @adjacent(ptr %in, ptr noalias %out) {
  %in.4 = getelementptr i8, ptr %in, i64 4
  %in.12 = getelementptr i8, ptr %in, i64 12
  %out.4 = getelementptr i8, ptr %out, i64 4
  %y = load float, ptr %in.4
  store float %y, ptr %out
  %x = load float, ptr %in, align 8
  %w = load float, ptr %in.12
  store float %x, ptr %out.4
  ret float %w
}

; CHECK-LABEL: @may_overlap(
; CHECK-NOT: <2 x
; CHECK: ret void
define void @may_overlap(ptr %in, ptr %out) {
  %in.4 = getelementptr i8, ptr %in, i64 4
  %out.4 = getelementptr i8, ptr %out, i64 4
  %x = load i32, ptr %in
  store i32 %x, ptr %out
  %y = load i32, ptr %in.4
  store i32 %y, ptr %out.4
  ret void
}
