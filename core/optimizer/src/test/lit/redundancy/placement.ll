; RUN: opt -S -passes=eliminate-dead-code,hoist-loop-invariants,sink-instructions %s | FileCheck %s

target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: entry:
; CHECK-NEXT: br i1 %c
; CHECK-LABEL: loop.preheader:
; CHECK-NEXT: %square = mul
; CHECK-NEXT: %scale = load
; CHECK-LABEL: loop:
; CHECK-NOT: %unused
; CHECK: %old = load
; CHECK: getelementptr i8, ptr addrspace(1) %out, i64 16
; CHECK-NEXT: store
define void @kernel(ptr addrspace(1) %out, ptr addrspace(4) %in, i32 %n, i1 %c) {
entry:
  %square = mul i32 %n, %n
  %field = getelementptr i8, ptr addrspace(1) %out, i64 16
  br i1 %c, label %loop, label %exit
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %unused = phi i32 [ 0, %entry ], [ %unused.next, %loop ]
  %unused.next = add i32 %unused, 2
  %scale = load i32, ptr addrspace(4) %in
  %old = load i32, ptr addrspace(1) %field
  %new = mul i32 %old, %scale
  store i32 %new, ptr addrspace(1) %field
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %square
  br i1 %more, label %loop, label %exit
exit:
  ret void
}
