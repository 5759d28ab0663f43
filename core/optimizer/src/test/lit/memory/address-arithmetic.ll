; RUN: opt -S -passes=lower-address-arithmetic,number-values,eliminate-dead-code %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @neighbours(
; CHECK-NEXT: [[WIDE:%.+]] = sext i32 %i to i64
; CHECK-NEXT: [[BYTES:%.+]] = shl i64 [[WIDE]], 2
; CHECK-NEXT: %here = getelementptr i8, ptr addrspace(1) %p, i64 [[BYTES]]
; CHECK-NEXT: store
; CHECK-NEXT: %there = getelementptr i8, ptr addrspace(1) %here, i64 -4
define void @neighbours(ptr addrspace(1) %p, i32 %i) {
  %here = getelementptr inbounds float, ptr addrspace(1) %p, i32 %i
  store float 0.0, ptr addrspace(1) %here
  %previous = add nsw i32 %i, -1
  %wide = sext i32 %previous to i64
  %there = getelementptr inbounds float, ptr addrspace(1) %p, i64 %wide
  store float 0.0, ptr addrspace(1) %there
  ret void
}

; CHECK-LABEL: @may_wrap(
; CHECK-NEXT: %next = add i32 %i, 1
; CHECK-NEXT: sext i32 %next
define ptr addrspace(1) @may_wrap(ptr addrspace(1) %p, i32 %i) {
  %next = add i32 %i, 1
  %address = getelementptr float, ptr addrspace(1) %p, i32 %next
  ret ptr addrspace(1) %address
}

; CHECK-LABEL: @field(
; CHECK-NEXT: [[BYTES:%.+]] = mul i32 %i, 12
; CHECK-NEXT: [[ROW:%.+]] = getelementptr inbounds nuw i8, ptr addrspace(3) %p, i32 [[BYTES]]
; CHECK-NEXT: getelementptr inbounds nuw i8, ptr addrspace(3) [[ROW]], i32 8
define ptr addrspace(3) @field(ptr addrspace(3) %p, i32 %i) {
  %address = getelementptr inbounds nuw { i32, i32, i32 }, ptr addrspace(3) %p, i32 %i, i32 2
  ret ptr addrspace(3) %address
}

; The access to the centre shows that row + x does not wrap.
; CHECK-LABEL: @stencil(
; CHECK: [[CENTRE:%.+]] = getelementptr i8, ptr addrspace(1) %p,
; CHECK-NEXT: %left = getelementptr i8, ptr addrspace(1) [[CENTRE]], i64 -4
; CHECK: store float %value, ptr addrspace(1) [[CENTRE]]
define void @stencil(ptr addrspace(1) %p, i32 %row, i32 %x) {
  %before = add nsw i32 %x, -1
  %i = add nsw i32 %row, %before
  %left = getelementptr float, ptr addrspace(1) %p, i32 %i
  %value = load float, ptr addrspace(1) %left
  %j = add nsw i32 %row, %x
  %centre = getelementptr float, ptr addrspace(1) %p, i32 %j
  store float %value, ptr addrspace(1) %centre
  ret void
}
