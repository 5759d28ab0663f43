; The levels differ in how much code they copy, and LLVM's names for the pipelines work.
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -O1 %s | FileCheck %s --check-prefix=O1
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes='default<O2>' %s | FileCheck %s --check-prefix=O2
; RUN: opt -S -mtriple=amdgcn-amd-amdhsa -passes='default<O3>,function(dce)' %s | FileCheck %s --check-prefix=O3

; O1-LABEL: @counted(
; O1: phi i32
; O2-LABEL: @counted(
; O2-NOT: phi
; O2-COUNT-4: store volatile
define void @counted(ptr %p) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  store volatile i32 %i, ptr %p
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 4
  br i1 %more, label %loop, label %exit
exit:
  ret void
}

; O2-LABEL: @open_ended(
; O2: load float
; O2-NOT: load float
; O3-LABEL: @open_ended(
; O3-COUNT-5: load float
define float @open_ended(ptr addrspace(1) %p, i32 %n) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %new, %loop ]
  %cell = getelementptr float, ptr addrspace(1) %p, i32 %i
  %x = load float, ptr addrspace(1) %cell
  %new = fadd float %sum, %x
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, %n
  br i1 %more, label %loop, label %exit
exit:
  ret float %new
}
