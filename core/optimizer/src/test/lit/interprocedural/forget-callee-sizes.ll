; A callee keeps a required size only if all its callers have it, however far up the others are.
; RUN: opt -S -passes=forget-callee-sizes %s | FileCheck %s
; RUN: opt -S -passes=separate-kernels %s | FileCheck %s --check-prefix=SEPARATE

; CHECK: define spir_func void @agreed() !reqd_work_group_size
; CHECK: define spir_func void @shared() {
; CHECK: define spir_kernel void @four() !reqd_work_group_size
; CHECK: define spir_kernel void @also_four() !reqd_work_group_size
; CHECK-NEXT: call spir_kernel void @four()
; CHECK: define spir_kernel void @eight() !reqd_work_group_size
; CHECK-NEXT: call spir_func void @four.body()
; CHECK: define internal spir_func void @four.body() {

; SEPARATE-NOT: call spir_kernel
; SEPARATE: define internal spir_func void @four.body() {
target triple = "spirv64"

define spir_func void @agreed() !reqd_work_group_size !0 {
  ret void
}

define spir_func void @shared() !reqd_work_group_size !0 {
  ret void
}

define spir_kernel void @four() !reqd_work_group_size !0 {
  call spir_func void @shared()
  ret void
}

define spir_kernel void @also_four() !reqd_work_group_size !0 {
  call spir_kernel void @four()
  call spir_func void @agreed()
  ret void
}

define spir_kernel void @eight() !reqd_work_group_size !1 {
  call spir_kernel void @four()
  ret void
}

!0 = !{i32 4, i32 1, i32 1}
!1 = !{i32 8, i32 1, i32 1}
