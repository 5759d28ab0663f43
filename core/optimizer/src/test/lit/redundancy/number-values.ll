; RUN: opt -S -passes=number-values %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: @flags_of_both(
; CHECK-NEXT: %x = add nsw i32 %a, %b
; CHECK-NEXT: mul i32 %x, %x
define i32 @flags_of_both(i32 %a, i32 %b) {
  %x = add nuw nsw i32 %a, %b
  %y = add nsw i32 %b, %a
  %product = mul i32 %x, %y
  ret i32 %product
}

; CHECK-LABEL: @past_another_address_space(
; CHECK: ret i32 %x
define i32 @past_another_address_space(ptr addrspace(1) %p, ptr addrspace(3) %q, i32 %x, i1 %c) {
entry:
  store i32 %x, ptr addrspace(1) %p
  br i1 %c, label %then, label %join
then:
  store i32 0, ptr addrspace(3) %q
  br label %join
join:
  %again = load i32, ptr addrspace(1) %p
  ret i32 %again
}

; CHECK-LABEL: @not_past_a_barrier(
; CHECK: ret i32 %again
define i32 @not_past_a_barrier(ptr addrspace(3) noalias %p, i32 %x) {
  store i32 %x, ptr addrspace(3) %p
  call void @llvm.amdgcn.s.barrier()
  %again = load i32, ptr addrspace(3) %p
  ret i32 %again
}

; CHECK-LABEL: @not_past_an_acquire(
; CHECK: ret i32 %again
define i32 @not_past_an_acquire(ptr addrspace(1) %p, ptr addrspace(3) %flag, i32 %x) {
  store i32 %x, ptr addrspace(1) %p
  %ready = load atomic i32, ptr addrspace(3) %flag acquire, align 4
  %again = load i32, ptr addrspace(1) %p
  ret i32 %again
}

; CHECK-LABEL: @other_lanes(
; CHECK: ret i64 %some
define i64 @other_lanes(i1 %c, i1 %vote) {
entry:
  %all = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  br i1 %c, label %then, label %else
then:
  %some = call i64 @llvm.amdgcn.ballot.i64(i1 %vote)
  ret i64 %some
else:
  ret i64 %all
}
