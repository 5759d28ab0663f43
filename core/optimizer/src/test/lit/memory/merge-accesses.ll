; RUN: opt -S -passes=merge-memory-accesses %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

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

; CHECK-LABEL: @constant_with_gap(
; CHECK-NEXT: load <4 x i32>, ptr addrspace(4) %p
; CHECK: load i32, ptr addrspace(4) %p.40
define i32 @constant_with_gap(ptr addrspace(4) %p) {
  %x = load i32, ptr addrspace(4) %p, align 8
  %p.8 = getelementptr i8, ptr addrspace(4) %p, i64 8
  %p.40 = getelementptr i8, ptr addrspace(4) %p, i64 40
  %y = load i32, ptr addrspace(4) %p.8, align 8
  %z = load i32, ptr addrspace(4) %p.40, align 8
  ret i32 %y
}

; The bytes after the second load may lie on another page.
; CHECK-LABEL: @constant_at_the_edge(
; CHECK-NOT: x i32>
; CHECK: ret
define i32 @constant_at_the_edge(ptr addrspace(4) %p) {
  %x = load i32, ptr addrspace(4) %p, align 4
  %p.8 = getelementptr i8, ptr addrspace(4) %p, i64 8
  %y = load i32, ptr addrspace(4) %p.8, align 4
  ret i32 %y
}
